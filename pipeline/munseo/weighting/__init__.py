"""Term weights and keyword selection."""
