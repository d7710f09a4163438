"""Checking a saved transcript with no server: every fingerprint, answer, clock and the verdict."""
