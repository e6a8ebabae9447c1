"""A folder for each family and a file for each rule. Adding the file is all that it takes to add one."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple

from qlint.model.doubts import NO_DOUBTS, Absence, Doubt, Doubts, doubt
from qlint.model.events import Event
from qlint.model.model import Model
from qlint.model.queues import Queue


class Hazard(NamedTuple):
    """What goes wrong, and how well that is shown. `grade` gives it a level."""

    at: Event
    message: str
    help: str
    related: Sequence[tuple[Event | None, str]] = ()
    doubts: Doubts = NO_DOUBTS
    absences: Sequence[Absence] = ()
    causes: Sequence[Event] = ()  # hazards that share one are weighed against each other
    trace: Sequence[tuple[Event | None, str]] = ()  # "{who}" stands for the actor of each step
    bug: Sequence[Event | str] = ()  # hazards of one rule that share this are one bug
    why_safe: str = ""
    for_fix: object = None  # what a fix needs to know
    queue: Queue | None = None


class Rule(NamedTuple):
    code: str
    name: str
    check: Callable[[Model], Iterable[Hazard]]


def safe_pattern(at: Event, message: str, help: str, why_safe: str) -> Hazard:
    """A headline pattern as it is written, for `--strict`. Any hazard at the same place goes before it."""
    return Hazard(at, message, help, doubts=doubt(Doubt.SAFE), why_safe=why_safe)


def rule(code: str, name: str) -> Callable[[Callable[[Model], Iterable[Hazard]]], Rule]:
    return lambda check: Rule(code, name, check)


def queue_rule(code: str, name: str) -> Callable[[Callable[[Queue], Iterable[Hazard]]], Rule]:
    """A rule that is asked about each queue that the file being linted makes or uses."""

    def define(check: Callable[[Queue], Iterable[Hazard]]) -> Rule:
        return Rule(
            code,
            name,
            lambda model: (
                hazard._replace(queue=queue) for queue in model.own_queues for hazard in check(queue)
            ),
        )

    return define


@cache
def load_rules() -> tuple[Rule, ...]:
    families = [entry for entry in os.scandir(__path__[0]) if entry.is_dir() and entry.name[0] != "_"]
    rules = [
        import_module(f"{__name__}.{family.name}.{file.removesuffix('.py')}").check
        for family in families
        for file in os.listdir(family)
        if file.endswith(".py") and file[0] != "_"
    ]
    return tuple(sorted(rules, key=lambda found: found.code))
