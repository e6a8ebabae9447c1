"""What a project can say of its own functions, in the `functions` setting."""

from qlint.library.rows import CallsBack, Library, Starts

PREFIX = "<own>"

LIBRARY = Library(
    packages=(),
    rows={
        f"{PREFIX}.starts-thread": Starts("thread", is_daemon=True),
        f"{PREFIX}.starts-process": Starts("process", is_daemon=True),
        f"{PREFIX}.starts-task": Starts("task"),
        f"{PREFIX}.calls-on-thread": CallsBack("thread"),
    },
)
