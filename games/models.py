"""Each feature keeps its own models, under the label `games`, whose migrations make their tables.

This module must exist all the same: Django creates permissions only for an app that has one.
"""
