"""Daphne, with limits and a graceful stop, and what stands between it and Django."""
