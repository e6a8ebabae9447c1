"""Before Python 3.13, reading `f_locals` leaves a copy on the frame, which would keep objects alive."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterable
from inspect import CO_OPTIMIZED
from itertools import compress
from types import FrameType

from . import history
from .actors import Actor
from .frames import is_harness_file

_OWN_REFERENCES = 4  # the frame's, the list's and two iterators'. Another is the program's `locals()`


def drop_snapshots(actors: Iterable[Actor]) -> None:
    if sys.version_info >= (3, 13):
        return
    # Python writes the copy back to the variables when a trace or profile function returns.
    busy = history.profiled | {
        ident for ident, frame in sys._current_frames().items() if is_harness_file(frame.f_code.co_filename)
    }
    frames = {frame for actor in actors if actor.ident not in busy for frame in actor.frames}
    functions = [frame for frame in frames if frame.f_code.co_flags & CO_OPTIMIZED]
    traced = {each for f in functions for each in list(f.f_locals.values()) if type(each) is FrameType}
    copies = [f.f_locals for f in functions if f not in traced and not f.f_trace and _is_only_a_copy(f)]
    # All in C, so that no thread can take hold of one between the test and the clearing.
    is_ours = map(_OWN_REFERENCES.__eq__, map(sys.getrefcount, copies))
    deque(map(dict.clear, compress(copies, is_ours)), maxlen=0)


def _is_only_a_copy(frame: FrameType) -> bool:
    """`exec()` may have stored names there that are nowhere else."""
    code = frame.f_code
    return frame.f_locals.keys() <= {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
