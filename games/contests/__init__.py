"""Contests: many players on one link, with live standings. A challenge is one on its host's own codes."""
