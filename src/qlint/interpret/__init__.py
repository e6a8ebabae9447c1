"""Builds the graph of events by interpreting the code abstractly. None of it is ever run."""
