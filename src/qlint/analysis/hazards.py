"""Runs the rules over a program's model, and makes findings of their hazards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.findings import Finding, Level, Related
from qlint.grade import grade
from qlint.model.events import Event
from qlint.model.model import Model
from qlint.rules import Hazard, Rule, load_rules
from qlint.slicing.seeds import TAKES_PART
from qlint.syntax.nodes import Item


class Graded(NamedTuple):
    finding: Finding
    hazard: Hazard


def graded_hazards(model: Model) -> Iterator[Graded]:
    for rule in load_rules():
        for hazard in rule.check(model):
            at = _in_concurrent_code(hazard.at)
            if at.place.frame.namespace.is_member and (level := grade(hazard.doubts, hazard.absences)):
                yield Graded(_finding(rule, hazard, at, level), hazard)


def _in_concurrent_code(event: Event) -> Event:
    """A module with no concurrency code is never linted, so what happens there is shown at the call."""
    while not event.place.frame.namespace.index.all_seeds & TAKES_PART:
        outer = event.place.frame.call or event.actor.start
        if outer is None:
            break
        event = outer
    return event


def _finding(rule: Rule, hazard: Hazard, at: Event, level: Level) -> Finding:
    module = at.module
    is_inside = at.statement.start <= at.node.start < at.statement.end and not isinstance(at.statement, Item)
    statement = at.statement if is_inside else at.node
    parties = [*hazard.related, (None if at is hazard.at else hazard.at, "it happens here")]
    return Finding(
        at.span,
        rule.code,
        rule.name,
        level,
        hazard.message,
        hazard.help,
        tuple(dict.fromkeys(Related(event.span, text) for event, text in parties if event)),
        (module.line(statement.start), module.line(statement.end - 1)),
        tuple(f"{cause.module.path}:{cause.node.start}" for cause in hazard.causes),
    )
