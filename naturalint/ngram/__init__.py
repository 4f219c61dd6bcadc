"""Counting, smoothing, lookup and local context, on arrays of integers."""
