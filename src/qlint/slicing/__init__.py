"""Decides, from names alone, which modules make up a program and which of their functions can matter."""
