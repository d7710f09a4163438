"""Sample games, played through the real actions, so that a new admin has something to show."""
