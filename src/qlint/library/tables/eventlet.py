"""eventlet's green threads."""

from qlint.library.rows import Library, Sleeps, Starts

LIBRARY = Library(
    packages=("eventlet",),
    rows={"eventlet.spawn": Starts("greenlet", is_daemon=True), "eventlet.sleep": Sleeps()},
)
