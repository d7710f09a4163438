"""Sockets that belong to a player. All of it runs on the event loop."""
