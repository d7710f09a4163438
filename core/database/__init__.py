"""Connections to the database, hand-written SQL, and getting the database ready to serve."""
