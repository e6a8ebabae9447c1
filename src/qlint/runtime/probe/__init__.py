"""The part that runs inside each process of a watched program.

That program's Python need not have qlint installed, so this package imports only itself, by relative
imports, and the standard library.
"""
