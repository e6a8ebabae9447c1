"""Interprets a program's slice, and hands the result over as a model."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from qlint.interpret import calls, entries, escapes, expressions, frames, loops, memory, statements
from qlint.interpret.run import Run, Sources
from qlint.model.dangers import Callee, Dangers
from qlint.model.events import Actor, Risk
from qlint.model.freeze import freeze
from qlint.model.model import Model, Version
from qlint.model.resolve import resolve
from qlint.model.scopes import Class, Frame
from qlint.model.values import Function, Suspended, Unknown, given
from qlint.slicing.programs import Program
from qlint.slicing.slice import Slice


class _Interpreter(Run):
    evaluate = expressions.evaluate
    execute = statements.execute
    call = calls.call
    call_method = calls.call_method
    attribute = expressions.attribute
    iterate = loops.iterate


def build_model(
    sources: Sources, program: Program, slice: Slice, own_rows: Mapping[str, str], python: Version | None
) -> Model:
    while True:
        run = _Interpreter(sources, slice, own_rows)
        if not entries.interpret(run, program):
            return freeze((), (), (), (), Dangers(partial(_rehearse, run)))
        # The slice grows as it is interpreted, and may have come to hold a call that was passed over.
        if not slice.recall(memory.missed(run)):
            break
    escapes.publish_fields(run)
    return freeze(run.actors, run.ops, run.queues, run.skipped, Dangers(partial(_rehearse, run)), python)


def _rehearse(run: Run, callee: Callee, call: Risk) -> Actor:
    """Interpret one call apart from the program, to see what it raises and returns."""
    arguments, owner = call.arguments, getattr(call.callee[0], "parent", None)
    if isinstance(callee, Function) and isinstance(callee.parent, Class) and isinstance(owner, Unknown):
        arguments = given(resolve((owner,))).then(arguments)
    actor, since = Actor("caller", None), run.rehearsing_since
    run.rehearsing_since = run.clock
    try:
        with run.acting(actor, Frame(call.place.frame.namespace, None, 0), call.node):
            if not isinstance(callee, Function):
                actor.returned = run.call((callee,), arguments, call.node)
            elif callee.node.code.is_generator:
                actor.returned = (Suspended(callee, arguments, call, True),)
            else:
                actor.returned = frames.enter(run, callee, arguments, call.node)
    finally:
        run.rehearsing_since = since
    return actor
