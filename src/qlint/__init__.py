"""A linter for Python's queues and worker pools."""

__version__ = "0.1.0"
