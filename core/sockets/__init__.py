"""What every kind of socket shares. All of it runs on the event loop."""
