"""Measures qlint beside other tools. docs/speed.md gives the method."""
