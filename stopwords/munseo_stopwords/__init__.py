"""The stopword lists that munseo ships, as text files beside this one."""
