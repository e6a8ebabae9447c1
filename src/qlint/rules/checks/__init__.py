"""Checking a queue's size, and acting on the answer."""
