"""watchdog, whose observer calls each handler on its own thread."""

from qlint.library.rows import Library

_EVENTS = "any_event created modified attrib deleted moved opened closed closed_no_write events_lost"

LIBRARY = Library(
    packages=("watchdog",),
    calls_back_on="thread",
    hooks=dict.fromkeys(("dispatch", *(f"on_{event}" for event in _EVENTS.split())), "thread"),
)
