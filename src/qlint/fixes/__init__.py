"""Rewrites that cure findings: a file for each fix, named after its rule, and what they share."""

from __future__ import annotations

from importlib import import_module

from qlint.findings import Repair
from qlint.model.events import Event

FIXABLE = frozenset(
    {
        "empty-then-get",
        "task-done-outside-finally",
        "missing-task-done",
        "extra-task-done",
        "worker-dies-on-error",
        "borrowed-item-not-returned",
        "too-few-sentinels",
        "sentinel-skipped-on-error",
        "priority-without-tie-breaker",
        "wait-outside-loop",
        "unawaited-queue-call",
        "abandoned-get",
        "called-target",
    }
)


class NoFixError(Exception):
    """The code is not of a shape that the fix can rewrite."""


def require(condition: object) -> None:
    if not condition:
        raise NoFixError


def plan(rule: str, at: Event, evidence: object) -> Repair | None:
    """The fix for one report of a rule in FIXABLE, if there is one."""
    from libcst import CSTValidationError

    if evidence is None:
        return None
    try:
        repair: Repair = import_module(f"{__name__}.{rule.replace('-', '_')}").fix(at, evidence)
    except (NoFixError, CSTValidationError):  # libcst refuses, say, a name straight after `in`
        return None
    return repair
