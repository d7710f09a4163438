"""The rules of the game. No Django and no I/O: time and randomness are passed in."""

__version__ = "1.0.0"
