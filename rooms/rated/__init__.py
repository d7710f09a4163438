"""Quick match, ratings, skill and flags. It starts games in `rooms`, and listens for their endings."""
