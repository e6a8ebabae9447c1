"""Acknowledging items, and joining the queue."""
