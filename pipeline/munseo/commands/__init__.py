"""The commands that are not stages: train, predict, kwic and doctor."""
