"""A linter for Python's queues and worker pools."""

__version__ = "0.2.0"
