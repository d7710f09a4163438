"""Perfect play: reviews and bots. Nothing is imported here, so that only reviews pay for NumPy."""
