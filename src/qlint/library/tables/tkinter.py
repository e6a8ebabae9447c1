"""tkinter, which calls back on the thread that runs its main loop."""

from qlint.library.rows import CallsBack, Library

LIBRARY = Library(
    packages=("tkinter", "customtkinter"),
    methods={"after": CallsBack("main thread", 1), "after_idle": CallsBack("main thread")},
    calls_back_on="main thread",
)
