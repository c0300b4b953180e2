"""Metrics: the ranking pass, vertex metrics, pair metrics, and their intervals."""
