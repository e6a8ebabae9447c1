"""Runs the analysis and decides which findings are reported."""
