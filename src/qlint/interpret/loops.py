"""Interprets loops. A body is interpreted once, and stands for every round."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial

from qlint import library
from qlint.interpret import assignments, branching, budgets, containers, frames, invoking, tasks
from qlint.interpret.flow import Landing, Snapshot
from qlint.interpret.run import Run
from qlint.model.events import Assume, Change, Danger, Detour, Loop, LoopHead, Op
from qlint.model.gaps import Cause
from qlint.model.resolve import ingredients, resolve
from qlint.model.scopes import Frame
from qlint.model.values import (
    ELEMENT,
    NO_ARGUMENTS,
    Const,
    Derived,
    Obj,
    Suspended,
    Traced,
    Unknown,
    Values,
    const,
    derived,
    external,
    given,
    objects,
    union,
)
from qlint.syntax import nodes as n

Body = Callable[[Values], None]
# Interprets a loop's header. Returns the next element, and how things stand when there is none.
Header = Callable[[Loop], tuple[Values, Snapshot]]


def execute_while(run: Run, statement: n.While) -> None:
    def header(loop: Loop) -> tuple[Values, Snapshot]:
        tested: list[Values] = []
        holds, fails = branching.branch(run, statement.test, tested)
        loop.test = derived("tests", *tested)
        loop.is_endless = not fails.tails
        loop.is_counted = not loop.is_endless and _is_counted(run, statement, tested)
        run.restore(holds)
        return (), fails

    def repeat(body: Body) -> None:
        _repeat(run, Loop(), statement, statement.assigned, header, body)

    _with_jumps(run, statement, repeat, lambda _: run.execute(statement.body))


def _is_counted(run: Run, statement: n.While, tested: list[Values]) -> bool:
    amounts = (
        atom
        for values in tested
        for atom in values
        if isinstance(atom, Derived) and atom.operator in (">", ">=")
    )
    if any(amounts) and not any(
        isinstance(atom, Unknown) and atom.origin for v in tested for atom in ingredients(v)
    ):
        return True  # it runs while some amount is left, as opposed to until some time
    for atom in (atom for values in tested for atom in ingredients(values)):
        if isinstance(atom, Obj) and atom.kind in ("list", "deque", "set", "dict"):
            return True
        if isinstance(atom, Derived) and atom.operator in ("len", "updated"):
            return True
        if isinstance(atom, Unknown) and atom.parent is run.frame and atom.key in statement.counters:
            return True
    return False


def execute_for(run: Run, statement: n.For) -> None:
    clause = statement.clause
    iterable = run.evaluate(clause.iterable)

    def one_round(element: Values) -> None:
        run.statement = statement
        assignments.assign(run, clause.target, element)
        run.execute(statement.body)

    def repeat(body: Body) -> None:
        iterate(run, iterable, clause.iterable, body, statement.assigned, clause.is_async)

    _with_jumps(run, statement, repeat, one_round)


def _with_jumps(
    run: Run, statement: n.While | n.For, repeat: Callable[[Body], None], one_round: Body
) -> None:
    breaks = Landing("break", run.clock)

    def body(element: Values) -> None:
        continues = Landing("continue", run.clock)
        with run.within(exits=(*run.place.exits, breaks, continues)):
            one_round(element)
        run.merge([run.save(), *continues.arrivals])

    repeat(body)
    run.execute(statement.otherwise)
    run.merge([run.save(), *breaks.arrivals])


def _widen(frame: Frame, assigned: Collection[str]) -> None:
    """A variable that the loop assigns may hold anything that it is ever given."""
    for name in assigned:
        if name in frame.variables:
            frame.variables[name] = tuple(union(tuple(frame.variables[name]), (frame.member(name),)))


def _repeat(
    run: Run, loop: Loop, node: n.Node, assigned: Collection[str], header: Header, body: Body
) -> None:
    _widen(run.frame, assigned)
    with run.within(loops=(*run.place.loops, loop)):
        loop.head = run.emit(LoopHead(loop), node)
        element, finished = header(loop)
        if run.tails:
            body(element)
        run.link(loop.head)
    loop.end = run.clock
    latest = run.frame.variables
    run.restore(finished)
    run.absorb(latest)


def iterate(
    run: Run,
    iterable: Values,
    node: n.Node,
    body: Body,
    assigned: Collection[str] = (),
    is_async: bool = False,
) -> None:
    iterable = _without_none(iterable)
    only = iterable[0] if len(iterable) == 1 else None
    again = partial(iterate, run, node=node, assigned=assigned, is_async=is_async)
    if isinstance(only, Suspended) and only.is_generator and invoking.is_worth_iterating(run, only, node):
        _over_generator(run, only, node, body, assigned)
    elif isinstance(only, Obj) and only.kind in ("enumerate", "zip") and only.arguments.positional:
        sources = only.arguments.positional

        def paired(element: Values) -> None:
            others = [containers.iterated(run, source) for source in sources[1:]]
            start = given(only.arguments.get(1, "start") or const(0))
            parts = [element, *others] if only.kind == "zip" else [(run.make("index", node, start),), element]
            body((run.sequence("tuple", parts, node),))

        again(sources[0], body=paired)
    elif isinstance(only, Obj) and only.queue_type and only.queue_type.iteration and not only.cls:
        _repeat(run, Loop(), node, assigned, partial(_next_item, run, iterable, only.queue_type, node), body)
    elif isinstance(only, Obj) and only.kind == "calls":
        _repeat(run, Loop(), node, assigned, partial(_next_call, run, only, node), body)
    elif isinstance(only, Obj) and only.cls and only.cls.stored("__anext__" if is_async else "__next__"):
        if only.cls.stored(start := "__aiter__" if is_async else "__iter__"):
            run.call_method(iterable, start, NO_ARGUMENTS, node)
        _repeat(run, Loop(), node, assigned, partial(_next_element, run, only, node, is_async), body)
    elif (
        isinstance(only, Obj)
        and only.cls
        and only.cls.stored(start := "__aiter__" if is_async else "__iter__")
    ):
        iterator = run.call_method(iterable, start, NO_ARGUMENTS, node)
        again(run.unknown() if only in iterator else iterator, body=body)
    elif isinstance(only, Obj) and only.items and _is_worth_unrolling(iterable, only.items):
        again_and_again = _repeatedly(run, node, body)
        for item in only.items:
            again_and_again(item)
    elif isinstance(only, Obj) and _is_complete(run, only) and (parts := containers.markers_apart(only)):
        again_and_again = _repeatedly(run, node, partial(again, body=body))
        for part in parts:
            again_and_again((part,))
    else:
        loop = Loop()
        loop.iterable, loop.is_async = iterable, is_async
        if objects(iterable, "queue"):
            run.op("__iter__", iterable, node)
        _repeat(run, loop, node, assigned, partial(_any_element, run, node), body)


def _repeatedly(run: Run, node: n.Node, body: Body) -> Body:
    """A body that is walked at several places, within the budget for walking code again."""
    is_walked = False

    def walk(element: Values) -> None:
        nonlocal is_walked
        with budgets.repeating(run, is_walked):
            if is_walked and budgets.is_spent(run):
                run.skip(Cause.BUDGET, None, node, given(element))
            elif run.tails:
                is_walked = True
                body(element)

    return walk


def _without_none(values: Values) -> Values:
    kept = tuple(atom for atom in values if not isinstance(atom, Const) or atom.value is not None)
    return kept if 0 < len(kept) < len(values) else values


def _is_worth_unrolling(iterable: Values, items: Sequence[Values]) -> bool:
    """`for target in (fetch, store)` starts one of each, which a single round would make two of either."""
    atoms = [atom for item in items for atom in item]
    is_mixed = not all(isinstance(atom, Const) for atom in atoms) or any(
        atom == Const(None) for atom in atoms
    )
    is_local = not isinstance(iterable, Traced) or objects(iterable, "tuple")
    return is_mixed and bool(is_local)


def _is_complete(run: Run, made: Obj) -> bool:
    """Whether it is a sequence that this actor has filled, and that no code still to come can add to."""
    is_shared = made.is_listed or (made.home is not None and made.home.parent is not run.frame)
    is_sequence = made.kind in ("list", "tuple", "generator") and not made.is_filtered
    return is_sequence and not is_shared and made.made.actor is run.place.actor


def _any_element(run: Run, node: n.Node, loop: Loop) -> tuple[Values, Snapshot]:
    known = resolve(loop.iterable, items=False, imports=False)
    if danger := max(Danger.SUPPLIED if loop.is_async else Danger.NONE, *map(_danger_of_iterating, known)):
        run.risk(danger, node).suspends = loop.is_async
    finished = run.save()
    if len(known) == len(objects(known, "counter")):
        loop.is_endless = True
        finished = finished._replace(tails=[])
    for counted in objects(known, "range"):
        limit = counted.arguments.get(0)
        if any(isinstance(atom, Unknown) and isinstance(atom.origin, Op) for atom in ingredients(limit)):
            run.emit(Assume(limit, True), node)
    if objects(known, "range", "counter"):
        return (run.make("index", node),), finished
    if all(isinstance(atom, Unknown) and not atom.stored(ELEMENT) for atom in loop.iterable):
        return containers.element(run, loop.iterable), finished
    return containers.iterated(run, loop.iterable), finished


def _danger_of_iterating(atom: object) -> Danger:
    """Getting the next element runs code in a generator, a file, and whatever a caller supplies."""
    if isinstance(atom, Unknown):
        if wrapped := resolve(containers.wrapped_by_itertools(atom), items=False, imports=False):
            return max(map(_danger_of_iterating, wrapped))
        is_supplied = atom.is_parameter and library.IN_MEMORY_TYPES.isdisjoint(atom.annotation)
        return Danger.SUPPLIED if is_supplied else Danger.LOOKUP
    if isinstance(atom, Obj):
        return {"file": Danger.INPUT_OUTPUT, "instance": Danger.CALL}.get(atom.kind, Danger.NONE)
    return Danger.SUPPLIED if isinstance(atom, Suspended) else Danger.NONE


def _next_call(run: Run, iterator: Obj, node: n.Node, loop: Loop) -> tuple[Values, Snapshot]:
    """One round of `iter(function, sentinel)`."""
    element = run.call(iterator.arguments.get(0), NO_ARGUMENTS, iterator.made.node)
    loop.test = derived("==", element, iterator.arguments.get(1))
    holds, fails = branching.assume(run, loop.test, node)
    run.restore(fails)
    return element, holds


def _next_item(
    run: Run, queue: Values, kind: library.QueueType, node: n.Node, loop: Loop
) -> tuple[Values, Snapshot]:
    """One round of a loop over a queue."""
    items: list[Values] = []
    finished = [run.save()._replace(tails=[])]

    def take() -> None:
        item = run.call_method(queue, "get", NO_ARGUMENTS, node)
        items.append(tasks.wait(run, item, node) if kind.family == "asyncio" else item)

    def finish() -> None:
        finished.append(run.save())
        run.tails = []

    if kind.iteration == "until ended":
        run.attempt(take, [((kind.ended,), finish)], node)
    else:
        take()
    if kind.iteration == "until StopIteration":
        loop.test = derived("is", items[0], (external("StopIteration"),))
        holds, fails = branching.assume(run, loop.test, node)
        run.restore(fails)
        return items[0], holds
    loop.is_endless = kind.iteration == "endless"
    return items[0], finished[-1]


def _next_element(
    run: Run, iterator: Obj, node: n.Node, is_async: bool, loop: Loop
) -> tuple[Values, Snapshot]:
    results: list[Values] = []
    finished: list[Snapshot] = []

    def advance() -> None:
        result = run.call_method((iterator,), "__anext__" if is_async else "__next__", NO_ARGUMENTS, node)
        results.append(tasks.wait(run, result, node) if is_async else result)

    def finish() -> None:
        finished.append(run.save())
        run.tails = []

    loop.is_async = is_async
    run.attempt(advance, [(("StopIteration", "StopAsyncIteration"), finish)], node)
    return results[0], finished[0]


def _over_generator(
    run: Run, generator: Suspended, node: n.Node, body: Body, assigned: Collection[str]
) -> None:
    """Interpret the generator here, with the loop's body at each `yield`."""
    outer, before, began = run.place, run.frame.variables.copy(), run.clock
    _widen(run.frame, assigned)
    body = _repeatedly(run, node, body)

    def on_yield(element: Values) -> None:
        if run.tails:
            # An error in the body closes the generator, which runs the `finally` around its `yield`.
            closing = run.place.on_error if isinstance(run.place.on_error, Detour) else outer.on_error
            pause, jumps = run.risk(Danger.NONE, run.statement, library.CLOSED), len(run.jumps)
            with run.within(**outer._replace(loops=run.place.loops, on_error=closing)._asdict()):
                body(element)
            # So does a `break` or a `return`.
            if any(landing.born <= began for landing in run.jumps[jumps:]):
                pause.danger = Danger.LOOKUP

    frames.resume(run, generator, node, on_yield)
    run.absorb(before)


def comprehension(run: Run, node: n.Comprehension) -> Values:
    result = run.make(node.kind, node)
    outer = run.frame.variables.copy()

    def nest(clauses: Sequence[n.Clause]) -> None:
        if not clauses:
            key, element = run.evaluate(node.key) if node.key else (), run.evaluate(node.element)
            containers.add(run, (result,), element, run.emit(Change((result,), "append", element), node), key)
            return
        clause = clauses[0]

        def body(element: Values) -> None:
            assignments.assign(run, clause.target, element)
            skipped = []
            for test in clause.tests:
                result.is_filtered = True
                holds, fails = branching.branch(run, test)
                skipped.append(fails)
                run.restore(holds)
            nest(clauses[1:])
            run.merge([run.save(), *skipped])

        iterate(run, run.evaluate(clause.iterable), clause.iterable, body, (), clause.is_async)

    nest(node.clauses)
    run.frame.variables = outer
    return (result,)
