"""Run a program, see where it is stuck, and prove the fixtures with that."""
