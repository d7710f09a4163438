"""Sockets on contests, and the background jobs. All of it runs on the event loop."""
