"""Sockets, and the background duties of a serving process. All of it runs on the event loop."""
