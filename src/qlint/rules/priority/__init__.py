"""Comparing the items of a priority queue."""
