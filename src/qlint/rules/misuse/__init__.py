"""Calls that a queue does not support."""
