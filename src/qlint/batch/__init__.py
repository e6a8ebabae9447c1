"""Lints many files, in worker processes."""
