"""Queues that grow without limit, or fill up and stay full."""
