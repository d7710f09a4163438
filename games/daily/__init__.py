"""The daily code: each player's board, their streak, and everyone's results."""
