"""Finds the fields that a waiting loop tests, since whoever changes them belongs in the slice."""

from __future__ import annotations

from collections.abc import Sequence

from qlint.interpret.run import Run
from qlint.model.events import Assume, Op
from qlint.model.paths import events_in
from qlint.model.resolve import ingredients, is_field
from qlint.model.scopes import Namespace
from qlint.model.values import (
    Unknown,
)


def note_flags(run: Run, ops: Sequence[Op]) -> None:
    waits = {op.own_loops[0]: op for op in ops if op.method in ("get", "wait", "wait_for") and op.own_loops}
    for loop, wait in waits.items():
        around = set(wait.place.frame.stack())
        for event in events_in(loop):
            if isinstance(event, Assume) and event.holds and event.place.frame in around:
                for slot in ingredients(event.test):
                    if (
                        isinstance(slot, Unknown)
                        and slot.parent
                        and is_field(slot)
                        and isinstance(slot.key, str)
                    ):
                        run.slice.add_flag(f".{slot.key}")
                        if isinstance(slot.parent, Namespace):
                            run.slice.add_flag(slot.key)
