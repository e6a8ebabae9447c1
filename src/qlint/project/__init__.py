"""Finds, reads and selects the files of a project."""
