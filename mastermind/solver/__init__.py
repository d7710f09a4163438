"""Perfect play, for reviews and bots.

A *position* is the set of codes that are still possible. Its *total* is the number of guesses that a
strategy needs to crack each of them, added up; perfect play has the lowest total. A guess splits a position
into *parts*, one for each answer. The *book* stores best guesses that were computed in advance.

This file imports nothing, so that a process which only runs bots does not load NumPy.
"""
