"""Analyses one file, within each program that it is a part of."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

from qlint.analysis import users
from qlint.analysis.offers import with_fix
from qlint.analysis.stack import with_deep_stack
from qlint.findings import LEVELS, AnalysisError, Finding, Level, Related
from qlint.grade import grade
from qlint.interpret.entries import is_script
from qlint.model.events import Event
from qlint.model.model import Model
from qlint.model.reading.relevance import relevance
from qlint.rules import Hazard, Rule, load_rules
from qlint.syntax.module import UnparsableError
from qlint.syntax.nodes import Item

if TYPE_CHECKING:
    from qlint.analysis.session import Session

_MAX_PROGRAMS = 3
T = TypeVar("T")


def analyse(session: Session, path: str, queue_types: Mapping[str, str]) -> list[tuple[Finding, Hazard]]:
    return guarded(session, path, lambda: _best(session, path, queue_types))


def guarded(session: Session, path: str, work: Callable[[], T]) -> T:
    """Do some work on the model of `path`, starting again without each other module that fails to parse."""
    while True:
        try:
            return with_deep_stack(work)
        except UnparsableError as error:
            if error.module.path == path:
                raise
            session.set_aside(error.module.path)
        except RecursionError:
            raise AnalysisError("past a limit: nested too deeply to analyse") from None


def _best(session: Session, path: str, queue_types: Mapping[str, str]) -> list[tuple[Finding, Hazard]]:
    """One place can be reached in many ways, and gets the gravest finding among them."""
    found: dict[object, tuple[Finding, Hazard]] = {}
    alike: dict[object, list[Hazard]] = {}
    for model in models(session, path, queue_types):
        for rule in load_rules():
            for report in rule.check(model):
                if report.at.module.path == path and (level := grade(report.doubts, report.absences)):
                    key = (rule.code, report.at.node.start)
                    alike.setdefault(key, []).append(report)
                    if key not in found or LEVELS.index(level) > LEVELS.index(found[key][0].level):
                        found[key] = (_finding(rule, report, level), report)
    pairs = [(with_fix(finding, alike[key]), report) for key, (finding, report) in found.items()]
    return sorted(pairs, key=lambda pair: (pair[0].span, pair[0].code))


def models(session: Session, path: str, queue_types: Mapping[str, str]) -> Iterator[Model]:
    module = session.module(path)
    if module is None or not relevance(module).hot:
        return
    is_program = is_script(module, relevance(module))
    alone = Model(session, path, path if is_program else None, {path: frozenset()}, queue_types)
    loose_ends = alone.loose_ends()
    members, imports = users.of(session, path, loose_ends) if loose_ends or alone.own_queues else ({}, {})
    scripts = [user for user, names in members.items() if users.is_program(session, user, names)]
    if is_program or not members:
        yield alone
    programs: list[str | None] = [*scripts[:_MAX_PROGRAMS]]
    for program in programs or ([None] if members else []):
        # Programs never mix: each gets only the scripts that it imports.
        wanted = _imported_by(program, imports) if program else set()
        own = {
            member: names for member, names in members.items() if member in wanted or member not in scripts
        }
        yield Model(session, path, program, {path: frozenset(), **own}, queue_types)


def _imported_by(program: str, imports: dict[str, set[str]]) -> set[str]:
    found = [program]
    for member in found:
        found += sorted(imports.get(member, set()).difference(found))
    return set(found)


def _finding(rule: Rule, report: Hazard, level: Level) -> Finding:
    at, module = report.at, report.at.module
    is_inside = at.statement.start <= at.node.start < at.statement.end and not isinstance(at.statement, Item)
    statement = at.statement if is_inside else at.node
    related = dict.fromkeys(Related(event.span, text) for event, text in report.related if event)
    return Finding(
        at.span,
        rule.code,
        rule.name,
        level,
        report.message,
        report.help,
        tuple(related),
        (module.line(statement.start), module.line(statement.end - 1)),
        tuple(map(_cause, report.causes)),
    )


def _cause(event: Event) -> str:
    return f"{event.module.path}:{event.node.start}"
