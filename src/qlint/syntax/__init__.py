"""Turns source text into a small tree of our own, one function at a time."""
