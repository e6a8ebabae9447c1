"""Qt's threads and timers, through any of its bindings."""

from qlint.library.rows import CallsBack, Library, Makes

_BINDINGS = ("PySide6", "PySide2", "PyQt6", "PyQt5", "qtpy")
_METHODS = {
    "wait": "join",
    "isRunning": "is_alive",
    "requestInterruption": "set",
    "isInterruptionRequested": "is_set",
}
_THREAD = Makes("thread", renames=_METHODS, is_daemon=True)

LIBRARY = Library(
    packages=_BINDINGS,
    rows={
        **{f"{binding}.QtCore.QThread": _THREAD for binding in _BINDINGS},
        **{f"{binding}.QtCore.QTimer.singleShot": CallsBack("main thread", 1) for binding in _BINDINGS},
        **{f"{binding}.QtCore.QTimer.timeout.connect": CallsBack("main thread") for binding in _BINDINGS},
    },
    hooks={"QRunnable.run": "thread"},
)
