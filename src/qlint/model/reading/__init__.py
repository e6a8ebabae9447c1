"""What can be told about a module from its text alone, before any of it is parsed."""
