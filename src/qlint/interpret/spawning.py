"""Starts threads, processes, tasks and callbacks. Their code is interpreted after that of the starter."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from qlint.interpret import containers, escapes, frames, relevance, unpacking
from qlint.interpret.run import Effect, Run
from qlint.library.rows import Where
from qlint.model.events import Actor, CalledTarget, Event, Loop, Op
from qlint.model.resolve import contents, resolve
from qlint.model.scopes import Frame
from qlint.model.values import (
    ELEMENT,
    JOB,
    MAPPED,
    NO_ARGUMENTS,
    NONE,
    SHIELDED,
    TRUE,
    Arguments,
    Atom,
    Function,
    Obj,
    Partial,
    Suspended,
    Unknown,
    Values,
    given,
    is_const,
    is_for_processes,
    objects,
    type_name,
)
from qlint.syntax import nodes as n

SOME_LOOP = frames.SOME_LOOP
_SUBMITTED = "<submitted>"  # such a future calls back in a thread, and one from `run_in_executor` on the loop
_MAPPERS = frozenset({"map", "imap", "imap_unordered", "starmap", "map_async", "starmap_async"})


def spawn(
    run: Run,
    kind: str,
    handle: Obj,
    start: Event,
    target: Values,
    work: Callable[[], object],
    loop: object = None,
) -> None:
    """Queue an actor, of which there are as many as there are of `handle`."""
    if run.is_rehearsing or not start.previous or handle.actor:
        return
    actor = handle.actor = Actor(kind, start, handle.made.loops)
    actor.handle = handle
    is_counted = kind != "callback" and any(relevance.leads_on(run, atom) for atom in target)
    run.effects |= Effect.STARTS if is_counted or not actor.origin.is_outside else Effect.STORES
    run.effects |= Effect.PUTS * any(isinstance(a, Unknown) and relevance.is_concurrent(a) for a in target)
    code = (*map(_code_of, target), frozenset(_queues_in((*target, *handle.stored("<carried>")))))

    def build() -> None:
        ancestors = list(start.actor.ancestry())
        again = [a for a in ancestors if a.start and a.start.node is start.node and a.handle]
        # A worker that replaces itself, or that replaces the one kept in the same attribute, adds none.
        is_replacing = handle.home and start.place.frame.function and not handle.is_listed
        post = (handle.home, code[0], start.actor.process if kind != "process" else None)
        earlier = run.successors.get(post) if is_replacing else None
        # Nor does one more way for outside code to reach the same start.
        first = run.successors.get((start.node, code), actor)
        if actor.origin.is_outside and (
            (first.start and first.start.actor) is not start.actor or _is_idle(first, actor)
        ):
            earlier = earlier or first
        # Nor does one more order in which workers that start each other can do so.
        generation = (start.node, code[0], len(again), actor.origin)
        is_own_kind = any(f.function and f.function.node is code[0] for f in start.place.frame.stack())
        earlier = earlier or (run.successors.get(generation) if is_own_kind else None)
        if earlier or len(again) > 1:
            handle.actor = earlier or again[0]
            return
        if is_own_kind:
            run.successors[generation] = actor
        run.successors.setdefault((start.node, code), actor)
        run.successors[post] = actor
        run.actors.append(actor)
        frame = Frame(start.place.frame.namespace, start.place.frame, 0)
        with run.acting(actor, frame, start.node, loop):
            run.statement = start.statement
            work()

    run.unstarted.append(build)


def _is_idle(first: Actor, twin: Actor) -> bool:
    """In a package, one more start of a worker that uses no queue shows nothing new."""
    return first is not twin and not first.uses_queues and first.entry.place.frame.namespace.is_packaged


def _code_of(atom: Atom) -> object:
    if isinstance(atom, Partial | Suspended):
        return _code_of(atom.callee[0] if isinstance(atom, Partial) else atom.function)
    return atom.node if isinstance(atom, Function) else atom


def _queues_in(values: Values) -> list[Atom]:
    """The queues that code is given, or that it closes over."""
    functions = [atom.function if isinstance(atom, Suspended) else atom for atom in values]
    frames = [atom.parent for atom in functions if isinstance(atom, Function) and type(atom.parent) is Frame]
    captured = [atom for frame in frames for held in frame.fields.values() for atom in held]
    return [*objects(contents((*values, *captured), 3), "queue", "condition")]


def run_target(run: Run, target: Values, arguments: Arguments, node: n.Node) -> None:
    """Call what an actor was started on. That is all it does, so it is entered even outside the slice."""
    choices = []
    for atom in resolve(target, items=False) if any(isinstance(a, Unknown) for a in target) else target:
        callee, bound = (
            (atom.callee[0], atom.arguments) if isinstance(atom, Partial) else (atom, NO_ARGUMENTS)
        )
        choices.append((callee, bound.then(arguments)))

    def one(callee: Atom, passed: Arguments) -> Values:
        if isinstance(callee, Function) and run.place.actor.is_spawned and _is_plain(callee):
            return frames.enter(run, callee, passed, node)
        return frames.finish(run, run.call((callee,), passed, node), node)

    results = run.either([partial(one, callee, passed) for callee, passed in choices])
    is_lambda = all(isinstance(callee, Function) and callee.node.name == "<lambda>" for callee, _ in choices)
    if is_lambda and run.place.actor.is_spawned and not run.place.actor.pool:
        escapes.drop(results)


def _is_plain(function: Function) -> bool:
    node = function.node
    return not (
        node.is_async or node.decorator_names or frames.is_generator(function) or frames.is_abstract(function)
    )


def call_method(run: Run, receiver: Values, name: str, arguments: Arguments, node: n.Node) -> Values | None:
    workers = objects(receiver, "thread", "process")
    if workers and name in ("start", "run", "setDaemon"):
        start = run.emit(Event(), node)
        for worker in workers:
            if name == "start":
                _start_worker(run, worker, start)
            elif name == "run":
                run.call(*_target_of(run, worker), node)
            else:
                worker.store("daemon", arguments.get(0))
        return NONE
    if name == "add_done_callback" and arguments.get(0):
        for handle in objects(receiver):
            handle.store("<callback>", arguments.get(0))
        where: Where | None = "thread" if any(job.stored(_SUBMITTED) for job in objects(receiver)) else None
        listeners = callback(run, arguments.get(0), given(receiver), node, where, is_once=True)
        for handle in objects(receiver):
            handle.store("<listener>", tuple(listeners) or arguments.get(0))
        if not listeners:
            run.emit(Event(), node)  # as on the walk that first came here
        if objects(run.locks, "lock") and any(job.actor and job.actor.pool for job in objects(receiver)):
            # An executor's future that is done already calls back at once, under the caller's locks.
            run.either([lambda: NONE, partial(run.call, arguments.get(0), given(receiver), node)])
        return NONE
    if name in ("cancel", "set_result", "set_exception") and objects(run.locks, "lock"):
        _call_back_at_once(run, objects(receiver, "future"), node)
    pools = objects(receiver, "executor", "pool")
    if pools and (name in ("submit", "apply", "apply_async") or name in _MAPPERS):
        return _submit(run, pools[0], name, arguments, node)
    if name == "submit" and any(
        relevance.matters(run, atom) for atom in arguments.get(0) if is_callable(atom)
    ):
        return start_call(run, "thread", arguments.get(0), arguments.after(1), node)
    return None


def wrap(futures: Values) -> Values:
    """One handle stands for a job's future and for asyncio's wrapper, which calls back on the loop."""
    for future in objects(futures):
        future.fields.pop(_SUBMITTED, None)
        future.store(SHIELDED, TRUE)
    return futures


def _call_back_at_once(run: Run, futures: list[Obj], node: n.Node) -> None:
    """A thread's future runs its callbacks in whoever ends it. A task's leaves that to the loop."""
    own = (
        future
        for future in futures
        if (future.actor and future.actor.pool) or type_name(future) == "concurrent.futures.Future"
    )
    callbacks = {_code_of(atom): (atom, future) for future in own for atom in future.stored("<callback>")}
    calls = [partial(run.call, (atom,), given((future,)), node) for atom, future in callbacks.values()]
    if calls:
        run.either([lambda: NONE, *calls])


def _is_timer(worker: Obj) -> bool:
    return is_const(worker.stored("<type>"), "threading.Timer")


def target_given_to(worker: Obj) -> Values:
    return worker.arguments.get(1, "function" if _is_timer(worker) else "target")


def _target_of(run: Run, worker: Obj) -> tuple[Values, Arguments]:
    options, index = worker.arguments, 2 if _is_timer(worker) else 3
    return target_given_to(worker), packed(
        run, options.get(index, "args"), options.get(index + 1, "kwargs"), worker.made.node
    )


def note_called_target(run: Run, target: Values, node: n.Node) -> None:
    """It is noted even where the call never returns, which leaves no way here."""
    given_as = (*node.args, *(value for _, value in node.keywords)) if isinstance(node, n.Call) else ()
    call = next((call for call in given_as if run.results.get(call) is target), None)
    if call and not run.is_rehearsing:
        event = run.emit(CalledTarget(target), call)
        if not run.tails:
            run.place.actor.events.append(event)


def packed(run: Run, positional: Values, keywords: Values, node: n.Node) -> Arguments:
    passed = unpacking.spread(run, positional, node) if positional else NO_ARGUMENTS
    return passed.then(unpacking.spread_keywords(run, keywords))


def _start_worker(run: Run, worker: Obj, start: Event) -> None:
    if worker.cls and worker.cls.stored("run"):
        target, passed = run.attribute((worker,), "run", start.node), NO_ARGUMENTS
    else:
        target, passed = _target_of(run, worker)
    worker.store("<carried>", (*target, *passed.atoms()))
    if target:
        spawn(run, worker.kind, worker, start, target, lambda: run_target(run, target, passed, start.node))


def start_call(
    run: Run, kind: str, target: Values, arguments: Arguments, node: n.Node, loop: object = None
) -> Values:
    handle = run.make("future", node)
    handle.store("<carried>", (*target, *arguments.atoms()))
    start = run.emit(Event(), node)
    spawn(run, kind, handle, start, target, lambda: run_target(run, target, arguments, node), loop)
    return (handle,)


def start_task(run: Run, awaitable: Values, node: n.Node) -> Values:
    """Run coroutines as tasks. What already is a task stays as it is."""
    handles: list[Atom] = []
    escapes.publish(run, awaitable)  # whatever takes a queue for one is no event loop
    for atom in awaitable:
        if isinstance(atom, Suspended) and not atom.is_generator:
            handles.append(run_coroutine(run, atom, run.emit(Event(), node)))
        else:
            if isinstance(atom, Unknown) and isinstance(atom.origin, Op):
                atom.origin.is_handed_on = atom.origin.is_detached = True
            handles.append(atom)
    return tuple(handles)


def run_coroutine(run: Run, coroutine: Suspended, start: Event) -> Obj:
    # There are as many tasks as coroutines, wherever they are handed to the loop.
    handle = Obj("task", coroutine.made)
    coroutine.task = handle, start
    if not coroutine.started and relevance.matters(run, coroutine):
        spawn_task(run, coroutine, handle, start)
    return handle


def spawn_task(run: Run, coroutine: Suspended, handle: Obj, start: Event) -> None:
    coroutine.started = True
    work = partial(frames.resume, run, coroutine, start.node, None)
    spawn(run, "task", handle, start, (coroutine,), work, start.place.event_loop or SOME_LOOP)


def _submit(run: Run, pool: Obj, name: str, arguments: Arguments, node: n.Node) -> Values:
    target = arguments.get(0, "func") or arguments.get(None, "fn")
    handles: list[Atom] = []
    note_called_target(run, target, node)

    def hand_over(passed: Arguments) -> None:
        handles.extend(start_in(run, pool, target, passed, node, name))

    def each(element: Values) -> None:
        others = [containers.iterated(run, source) for source in arguments.positional[2:]]
        hand_over(unpacking.spread(run, element, node) if "star" in name else given(element, *others))

    if name in _MAPPERS:
        run.iterate(arguments.get(1, "iterable") or run.unknown(), node, each)
    elif name == "submit":
        hand_over(arguments.after(1))
        for job in objects(handles):
            job.store(_SUBMITTED, TRUE)
    else:
        hand_over(packed(run, arguments.get(1, "args"), arguments.get(2, "kwds"), node))
    on_error = arguments.get(None, "error_callback")
    for function in (
        filter(None, (arguments.get(None, "callback"), on_error)) if name.endswith("async") else ()
    ):
        for handle in callback(run, function, given(run.unknown()), node, is_once=True):
            handle.store(JOB, () if on_error else tuple(handles))
    for job in objects(handles) if name == "map" and run.keyword_before(node) != "" else ():
        job.store(MAPPED, TRUE)
    if pool.kind == "pool" and name in ("apply", "map", "starmap"):
        run.op("result", tuple(handles), node)
    return tuple(handles) if name not in _MAPPERS or "async" in name else run.unknown()


def start_in(
    run: Run, pool: Obj, target: Values, arguments: Arguments, node: n.Node, written: str = "submit"
) -> Values:
    submission = run.op("submit", (pool,), node, given(target).then(arguments))
    submission.written = written
    handles = start_call(run, "process" if is_for_processes(pool) else "thread", target, arguments, node)
    pool.store(ELEMENT, handles)
    submission.result.store(ELEMENT, handles)
    for handle in objects(handles):
        if handle.actor:
            handle.actor.pool = pool
    return handles


def rounds_of(run: Run, count: Values, node: n.Node) -> Loop:
    """Stands for a library's own loop, which starts this many workers."""
    loop, counted = Loop(), run.make("range", node, given(count))
    loop.iterable, loop.head = (counted,), counted.made
    return loop


def start_initializer(run: Run, pool: Obj, node: n.Node) -> None:
    index = 1 if pool.kind == "pool" else 2
    if target := pool.arguments.get(index, "initializer"):
        size = pool.arguments.get(0, "processes") or pool.arguments.get(None, "max_workers") or run.unknown()
        with run.within(loops=(*run.place.loops, rounds_of(run, size, node))):
            passed = packed(run, pool.arguments.get(index + 1, "initargs"), (), node)
            kind = "process" if is_for_processes(pool) else "thread"
            for handle in objects(start_call(run, kind, target, passed, node)):
                handle.store("daemon", TRUE)


def is_callable(atom: Atom) -> bool:
    is_method = (
        isinstance(atom, Unknown)
        and isinstance(atom.parent, Obj)
        and atom.parent.kind in ("queue", "listener")
    )
    return is_method or isinstance(atom, Function | Partial)


def offer_callback(
    run: Run, atom: Atom, arguments: Arguments, node: n.Node, where: Where | None = None
) -> None:
    """Unread code was handed `atom`, and may call it at any time. Only its table can say in which thread."""
    if is_callable(atom) and relevance.matters(run, atom):
        callback(run, (atom,), arguments._replace(rest=(Atom(),)), node, where)


def callback(
    run: Run,
    target: Values,
    arguments: Arguments,
    node: n.Node,
    where: Where | None = None,
    *,
    is_once: bool = False,
) -> list[Obj]:
    key = ("callback", *map(_code_of, target), frozenset(_queues_in(target)), node)
    if key in run.callbacks or not any(relevance.matters(run, atom) or is_callable(atom) for atom in target):
        return []
    run.callbacks.add(key)
    handles = objects(start_call(run, "callback", target, arguments, node))
    for handle in handles:
        handle.store("<once>", TRUE if is_once else ())
        if handle.actor:
            handle.actor.called_on = where
    return handles
