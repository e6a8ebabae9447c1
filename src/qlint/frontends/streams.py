"""Standard streams that are closed, or that fail."""

from __future__ import annotations

import io
import os
import sys
from contextlib import suppress

# Opened the wrong way round, input and output fail when they are used, as closed ones should.
_STAND_INS = (("stdin", os.O_WRONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w"))


def prepare_streams() -> None:
    """Python leaves a closed stream as None, and the next file to be opened would take its number."""
    for name, flags, mode in _STAND_INS:
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode, errors="backslashreplace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the user's text may not fit its encoding


def abandon_streams(last_words: str = "") -> None:
    """Python flushes again on its way out, and would complain."""
    with suppress(OSError):
        print(last_words, end="", file=sys.stderr, flush=True)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
