"""Whether a child process inherits its parent's objects, or imports the program afresh."""

from __future__ import annotations

from qlint.model.events import Actor
from qlint.model.model import Model, model_fact
from qlint.model.resolve import resolve
from qlint.model.values import NONE, Const

_CHOOSERS = ("get_context", "set_start_method")
_FIRST_WITHOUT_FORK = (3, 14)


def of(model: Model, child: Actor) -> str | None:
    """None where that is left to the platform, or to a variable."""
    return child.start_method or _of_program(model)


@model_fact
def _of_program(model: Model) -> str | None:
    calls = [call for name in _CHOOSERS for call in model.calls_of(f"multiprocessing.{name}")]
    chosen = {atom for call in calls for atom in resolve(call.arguments.get(0, "method"))} - set(NONE)
    if chosen:
        only = chosen.pop()
        return str(only.value) if isinstance(only, Const) and not chosen else None
    names = (op.module.uses().names for op in model.ops)
    may_choose = any(not found.isdisjoint(("set_start_method", ".set_start_method")) for found in names)
    return "forkserver" if not may_choose and (model.python or (0, 0)) >= _FIRST_WITHOUT_FORK else None


def starts_afresh(model: Model, child: Actor) -> bool:
    return of(model, child) in ("spawn", "forkserver")
