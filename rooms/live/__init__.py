"""Sockets on rooms, and the timer's job. All of it runs on the event loop."""
