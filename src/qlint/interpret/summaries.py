"""What a call may raise and return, looking into visible callees only when a rule asks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint import library
from qlint.interpret import calls
from qlint.interpret.run import Run
from qlint.model.events import Actor, Danger, Event, Lineage, Op, Risk
from qlint.model.paths import Failure, Throws, is_caught
from qlint.model.reading.text import line_count
from qlint.model.resolve import project, resolve
from qlint.model.scopes import Class, Frame
from qlint.model.values import Arguments, Atom, Function, Obj, Partial, Suspended, Unknown, Values, given

_MAX_DEPTH = 3
_MAX_LINES = 60  # anything longer can raise


class Summary(NamedTuple):
    danger: Danger
    exception: Lineage
    returned: Values
    is_guarded: bool = False  # whatever can raise is under a handler for particular errors


class Dangers:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._summaries: dict[object, Summary] = {}

    def at_least(self, least: Danger, *, unguarded: bool = False) -> Throws:
        """The errors for a path to follow. `unguarded` trusts a handler that names particular errors."""

        def throws(event: Event) -> Iterator[Failure]:
            summary = self.of(event)
            if summary.danger >= least and not (unguarded and (event.place.is_guarded or summary.is_guarded)):
                yield Failure(event, summary.exception, summary.danger)

        return throws

    def of(self, event: Event, depth: int = 0) -> Summary:
        if isinstance(event, Op):
            runs_code = event.method == "result" or (not event.queues and event.is_awaited)
            is_known = all(
                isinstance(t, Obj) and t.kind in ("event", "condition", "lock") for t in event.targets
            )
            is_risky = runs_code and not is_known and event.method not in ("put", "get", "wait", "acquire")
            return Summary(Danger.CALL if is_risky else Danger.NONE, library.ANY_ERROR, ())
        if not isinstance(event, Risk):
            return Summary(Danger.NONE, library.ANY_ERROR, ())
        plain = Summary(Danger.CALL if event.is_rethrow else event.danger, event.exception, ())
        if event.danger is not Danger.CALL or not event.callee or depth >= _MAX_DEPTH:
            return plain
        if event not in self._summaries:
            self._summaries[event] = self._look_into(event, depth) or plain
        return self._summaries[event]

    def returned(self, values: Values) -> Values:
        """`values`, with the result of each call that was passed over replaced by what it returns."""
        for _ in range(_MAX_DEPTH):
            values = tuple(dict.fromkeys(found for atom in resolve(values) for found in self._result(atom)))
        return resolve(values)

    def _result(self, atom: Atom) -> Values:
        if not isinstance(atom, Unknown):
            return (atom,)
        if isinstance(atom.parent, Unknown):
            return project(self._result(atom.parent), atom.key) or (atom,)
        return (self.of(atom.origin).returned if isinstance(atom.origin, Risk) else ()) or (atom,)

    def _look_into(self, call: Risk, depth: int) -> Summary | None:
        callees = resolve(call.callee)
        # A method of an item can be where the item itself came from, which says nothing new.
        callees = tuple(atom for atom in callees if not _stems_from(atom, call)) or callees
        if all(
            isinstance(a, Unknown)
            and isinstance(a.parent, Obj)
            and not a.parent.cls
            and a.key in library.SAFE_METHODS
            for a in callees
        ):
            return Summary(Danger.NONE, library.ANY_ERROR, ())
        if len(callees) != 1 or not isinstance(callee := callees[0], Function | Class | Partial):
            return None
        if (
            isinstance(callee, Function)
            and line_count(callee.parent.namespace.module, callee.node) > _MAX_LINES
        ):
            return None
        arguments = call.arguments
        owner = getattr(call.callee[0], "parent", None)
        if isinstance(callee, Function) and isinstance(callee.parent, Class) and isinstance(owner, Unknown):
            arguments = given(resolve((owner,))).then(arguments)
        run, actor = self.run, Actor("caller", None)
        was_scratch, run.is_scratch = run.is_scratch, True
        try:
            with run.acting(actor, Frame(call.place.frame.namespace, None, 0), call.node):
                returned = self._interpret(callee, arguments, call)
        finally:
            run.is_scratch = was_scratch
        return self._summarise(actor, returned, depth)

    def _interpret(self, callee: Function | Class | Partial, arguments: Arguments, call: Risk) -> Values:
        run = self.run
        if not isinstance(callee, Function):
            return calls.call(run, (callee,), arguments, call.node)
        if callee.node.code.is_generator:
            return (Suspended(callee, arguments, call, True),)
        return calls.enter(run, callee, arguments, call.node)

    def _summarise(self, actor: Actor, returned: Values, depth: int) -> Summary:
        worst = Summary(Danger.NONE, library.ANY_ERROR, returned, True)
        for event in actor.events:
            if isinstance(event, Risk | Op) and not is_caught(
                event, getattr(event, "exception", library.ANY_ERROR)
            ):
                inner = self.of(event, depth + 1)
                # Deep down, a `raise` is more often a check of arguments than the item's own failure.
                danger = min(inner.danger, Danger.CALL) if depth else inner.danger
                is_guarded = event.place.is_guarded or inner.is_guarded or danger < Danger.CALL
                if danger > worst.danger:
                    worst = worst._replace(danger=danger, exception=inner.exception)
                worst = worst._replace(is_guarded=worst.is_guarded and is_guarded)
                if worst.danger >= Danger.CALL and not worst.is_guarded and (depth or danger is Danger.RAISE):
                    break
        return worst


def _stems_from(atom: Atom, call: Risk) -> bool:
    return isinstance(atom, Unknown) and getattr(atom.root, "origin", None) is call
