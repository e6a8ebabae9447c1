"""The part that runs inside each process of a watched program.

That program's Python need not have qlint installed, so this package imports only itself, by relative
imports, and the standard library. It imports all of that at once, and then hides it from the program. So it
finds the program's `threading` or `asyncio` in `sys.modules`, and never imports them.
"""
