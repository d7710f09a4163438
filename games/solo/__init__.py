"""Solo runs, personal bests and leaderboards."""
