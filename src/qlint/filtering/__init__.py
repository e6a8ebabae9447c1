"""Decides which findings are reported: settings, precedence, comments and the baseline."""
