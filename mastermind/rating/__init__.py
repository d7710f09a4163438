"""Rated play: ratings, who meets whom, and the signs of a solver."""
