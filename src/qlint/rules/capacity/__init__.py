"""Queues that grow without limit, or fill up for good."""
