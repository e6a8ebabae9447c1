"""Runs the rules over a program's model, and makes findings of their hazards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.analysis.modules import Sources
from qlint.analysis.settings import setting_of
from qlint.analysis.traces import trace_of
from qlint.analysis.unused import is_in_unused_module, needs_unused_code
from qlint.catalogue import HEADLINES
from qlint.findings import Finding, Level, Related
from qlint.grade import Setting, grade, why_only_a_note
from qlint.model.doubts import Doubt
from qlint.model.events import Event
from qlint.model.model import Model
from qlint.rules import Hazard, Rule, load_rules
from qlint.rules._steps import Raising
from qlint.slicing.seeds import ANYTHING
from qlint.syntax.nodes import Item


class Graded(NamedTuple):
    finding: Finding
    hazard: Hazard


def graded_hazards(model: Model, sources: Sources) -> Iterator[Graded]:
    for rule in load_rules():
        for hazard in rule.check(model):
            at = _in_concurrent_code(hazard.at)
            if not at.place.frame.namespace.is_member:
                continue
            setting = setting_of(rule.code, hazard)
            level = grade(hazard.doubts, hazard.absences, setting)
            if level in ("warning", "error") and _is_unused(sources, hazard, setting):
                hazard = hazard._replace(doubts=hazard.doubts | {Doubt.UNUSED})
                level = grade(hazard.doubts, hazard.absences, setting)
            if level or hazard.why_safe:
                finding = _finding(rule, hazard, at, level or "note")
                is_pattern = finding.level == "note" and rule.code in HEADLINES
                why = _why_it_passes(hazard, setting) if is_pattern else ""
                yield Graded(finding._replace(why_harmless=why, is_safe=not level), hazard)


def _is_unused(sources: Sources, hazard: Hazard, setting: Setting) -> bool:
    """A wrong call is mended wherever its module is in use."""
    actors = {event.actor for event, _ in hazard.trace if event}
    is_wrong_by_itself = setting is Setting.PACKAGE and not hazard.doubts and actors == {hazard.at.actor}
    if setting is Setting.WRONG_CALL or is_wrong_by_itself:
        return is_in_unused_module(sources, hazard)
    return setting is Setting.PACKAGE and needs_unused_code(sources, hazard)


def _why_it_passes(hazard: Hazard, setting: Setting) -> str:
    if hazard.why_safe:
        return f"harmless today: {hazard.why_safe}"
    return why_only_a_note(hazard.doubts, setting)


def _in_concurrent_code(event: Event) -> Event:
    """A module with no concurrency code is never linted, so what happens there is shown at the call."""
    while not event.place.frame.namespace.index.all_seeds & ANYTHING:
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
        _in_local_words(hazard, hazard.message),
        _in_local_words(hazard, hazard.help),
        tuple(dict.fromkeys(Related(event.span, text) for event, text in parties if event)),
        (module.line(statement.start), module.line(statement.end - 1)),
        tuple(_key(cause) for cause in hazard.causes),
        " ".join(part if isinstance(part, str) else _key(part) for part in hazard.bug),
        tuple(Related(span, _in_local_words(hazard, words)) for span, words in trace_of(hazard)),
        any(isinstance(words, Raising) for _, words in hazard.trace),
    )


def _key(event: Event) -> str:
    return f"{event.module.path}:{event.node.start}"


def _in_local_words(hazard: Hazard, text: str) -> str:
    """With the queue named as it is at that place, and its methods as its library names them."""
    if not (queue := hazard.queue):
        return text
    if queue.type.has_ends:
        for own, usual in queue.type.renames:
            text = text.replace(f"`{usual}()`", f"`{own}()`")
        text = text.replace("a `maxsize`", "a buffer size")
    return text.replace(str(queue), f"`{queue.name_at(hazard.at)}`")
