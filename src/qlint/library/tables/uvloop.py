"""uvloop's own way to run a loop."""

from qlint.library.rows import Library, RunsLoop

LIBRARY = Library(packages=("uvloop",), rows={"uvloop.run": RunsLoop()})
