"""Summaries of the calls that were passed over: what each may raise and return. Made when a rule asks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from qlint import library
from qlint.library import Lineage
from qlint.model import credibility
from qlint.model.events import CREDIBLE, Actor, Danger, Event, Op, Risk, Yield
from qlint.model.graph import calls_tested_before
from qlint.model.handlers import is_caught, is_guarded
from qlint.model.paths import Failure, Throws, reaches
from qlint.model.resolve import original_of, project, resolve
from qlint.model.scopes import Class, Frame
from qlint.model.values import NONE, Atom, Function, Obj, Partial, Unknown, Values
from qlint.model.workers import passes_errors_on

Callee = Function | Class | Partial


class Summary(NamedTuple):
    danger: Danger
    exception: Lineage = library.ANY_ERROR
    cause: Event | None = None  # where in a callee it arises
    is_guarded: bool = False  # whatever can raise is under a handler for particular errors


_MISUSE = (
    "TypeError",
    "ValueError",
    "NotImplementedError",
    "AssertionError",
    "RuntimeError",
    "AttributeError",
)
_HARMLESS = Summary(Danger.NONE)


class Dangers:
    def __init__(self, rehearse: Callable[[Callee, Risk], Actor]) -> None:
        """`rehearse` interprets one call apart from the program."""
        self._rehearse = rehearse
        self._rehearsals: dict[Risk, Actor | None] = {}
        self._returned: dict[object, Values] = {}
        self._of_calls: dict[Risk, Summary] = {}
        self._of_callees: dict[object, Summary] = {}

    def at_least(self, least: Danger, *, unguarded: bool = False) -> Throws:
        """The errors for a path to follow. `unguarded` trusts a handler that names particular errors."""

        def throws(event: Event) -> Iterator[Failure]:
            summary = self.of(event)
            if summary.danger >= least and not (unguarded and (summary.is_guarded or is_guarded(event))):
                yield Failure(event, summary.exception, summary.danger, summary.cause or event)

        return throws

    def of(self, event: Event) -> Summary:
        if isinstance(event, Op):
            if event.may_be_late:
                return Summary(Danger.RAISE, library.TOO_LATE)
            if not passes_errors_on(event) or _has_asked_for_error(event):
                return _HARMLESS
            runs_code = event.method == "result" or (not event.queues and event.is_awaited)
            is_known = all(
                isinstance(t, Obj) and t.kind in ("event", "condition", "lock") for t in event.targets
            )
            is_risky = runs_code and not is_known and event.method not in ("put", "get", "wait", "acquire")
            return (
                Summary(Danger.SUPPLIED if event.method == "result" else Danger.CALL)
                if is_risky
                else _HARMLESS
            )
        if isinstance(event, Yield) and manages_a_block(event.place.frame):
            return Summary(Danger.SUPPLIED)  # the errors of the caller's block are raised here
        if not isinstance(event, Risk) or event.is_detached:
            return _HARMLESS
        if event.danger is not Danger.CALL or not event.callee:
            return Summary(Danger.CALL if event.is_rethrow else event.danger, event.exception)
        if event not in self._of_calls:
            self._of_calls[event] = self._of_call(event)
        return self._of_calls[event]

    def _of_call(self, call: Risk) -> Summary:
        callees = _callees(call)
        if all(map(_is_safe_method, callees)):
            return _HARMLESS
        if len(callees) != 1 or not isinstance(callee := callees[0], Callee):
            visible = (Danger.SUPPLIED for callee in callees if isinstance(callee, Function | Partial))
            return Summary(
                max(*visible, Danger.LOOKUP, *(credibility.of_call(call, callee) for callee in callees))
            )
        key = (
            getattr(callee, "node", callee),
            *(getattr(atom, "cls", None) for atom in call.arguments.get(0)),
        )
        if key not in self._of_callees:
            self._of_callees[key] = _HARMLESS  # recursion adds no error of its own
            self._of_callees[key] = self._summarise(self._rehearsal(call))
        return self._of_callees[key]

    def _rehearsal(self, call: Risk) -> Actor | None:
        if call not in self._rehearsals:
            callees = _callees(call) if call.danger is Danger.CALL else ()
            only = callees[0] if len(callees) == 1 else None
            self._rehearsals[call] = self._rehearse(only, call) if isinstance(only, Callee) else None
        return self._rehearsals[call]

    def _summarise(self, actor: Actor | None) -> Summary:
        worst = Summary(Danger.NONE, is_guarded=True)
        for event in actor.events if actor else ():
            if isinstance(event, Risk | Op) and not is_caught(
                event, getattr(event, "exception", library.ANY_ERROR)
            ):
                inner = _as_seen_by_caller(self.of(event), event)
                is_covered = worst.is_guarded and (
                    inner.is_guarded or inner.danger < CREDIBLE or is_guarded(event)
                )
                worst = (inner if inner.danger > worst.danger else worst)._replace(is_guarded=is_covered)
                if worst.danger >= Danger.SUPPLIED and not worst.is_guarded:
                    break
        return worst

    def takes_time(self, event: Event) -> bool:
        """Whether it waits for the world outside. What a callee does on its way to a `raise` is left out."""
        if self.of(event).danger < Danger.SUPPLIED:
            return False
        callee = self._rehearsal(event) if isinstance(event, Risk) and event.callee else None
        return not callee or any(
            self.of(inner).danger >= Danger.SUPPLIED and reaches(inner, callee.exit)
            for inner in callee.events
        )

    def returned(self, values: Values) -> Values:
        """`values`, with the result of each call that was passed over replaced by what it returns."""
        key = (*values, getattr(values, "slot", None))
        if key not in self._returned:
            found = []
            pending = [(atom, frozenset[object]()) for atom in resolve(values)]
            seen = {atom for atom, _ in pending}
            for atom, inside in pending:
                origin = getattr(atom.root, "origin", None) if isinstance(atom, Unknown) else None
                code = {getattr(callee, "node", callee) for callee in getattr(origin, "callee", ())}
                results = resolve(self._result(atom)) if code and inside.isdisjoint(code) else ()
                found += [] if results else [atom]
                pending += ((result, inside | code) for result in results if result not in seen)
                seen.update(results)
            self._returned[key] = tuple(found) or resolve(values)
        return self._returned[key]

    def _result(self, atom: Atom) -> Values:
        if isinstance(atom, Unknown) and atom.parent:
            return project(self._result(atom.parent), atom.key)
        origin = getattr(atom, "origin", None)
        rehearsal = self._rehearsal(origin) if isinstance(origin, Risk) else None
        return rehearsal.returned if rehearsal else ()


def _has_asked_for_error(op: Op) -> bool:
    """Whether a test of a future's `exception()` leads to its `result()`."""
    asked = calls_tested_before(op, "exception") if op.method == "result" else ()
    return any(call.receiver == op.receiver for call in asked)


def manages_a_block(frame: Frame) -> bool:
    """Whether it is a generator that a `with` runs."""
    return frame.function is not None and not library.MANAGERS.isdisjoint(frame.function.node.decorator_names)


def _as_seen_by_caller(summary: Summary, event: Event) -> Summary:
    """In a package, such errors come from checks of how a function is called, which its callers pass."""
    is_check = (
        summary.danger is Danger.RAISE
        and summary.exception[0] in _MISUSE
        and event.place.frame.namespace.is_packaged
    )
    return summary._replace(danger=Danger.CALL if is_check else summary.danger, cause=summary.cause or event)


def _callees(call: Risk) -> Values:
    callees = resolve(call.callee)
    if callees == NONE:
        return call.callee  # a placeholder, which code that was not interpreted replaces
    return tuple(atom for atom in callees if not _adds_nothing(atom, call)) or callees


def _adds_nothing(callee: Atom, call: Risk) -> bool:
    """An item can come from its own method, or be a copy of another. A sentinel has no methods to call."""
    if not isinstance(callee, Unknown):
        return False
    is_of_sentinel = isinstance(callee.parent, Obj) and callee.parent.kind == "object"
    return is_of_sentinel or bool(original_of(callee.root)) or getattr(callee.root, "origin", None) is call


def _is_safe_method(callee: Atom) -> bool:
    owner = callee.parent if isinstance(callee, Unknown) else None
    return isinstance(owner, Obj) and not owner.cls and getattr(callee, "key", None) in library.SAFE_METHODS
