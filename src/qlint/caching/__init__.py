"""Keeps outcomes from one run to the next, with what they rest on."""
