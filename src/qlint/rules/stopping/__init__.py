"""Sentinels, and stopping workers."""
