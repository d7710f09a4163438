"""Serving HTTP and WebSockets: the ASGI application, and Daphne with bounds and a clean stop added."""
