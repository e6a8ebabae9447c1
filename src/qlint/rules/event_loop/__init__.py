"""Queues and asyncio."""
