"""Links what was interpreted, now that every store is known, into the model that rules read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from qlint import library
from qlint.model.conditions import IS_NONE, question
from qlint.model.dangers import Dangers
from qlint.model.events import Actor, Assume, Bind, Event, Op, Risk
from qlint.model.futures import mark_late_answers
from qlint.model.gaps import Cause, Gap, Skipped, gaps_of, left_by, unmatched
from qlint.model.graph import tested_before
from qlint.model.handlers import handlers_above
from qlint.model.model import Model, Version
from qlint.model.queues import Queue, patience
from qlint.model.resolve import ingredients, resolve
from qlint.model.values import (
    ANY_TASK,
    VIEWS,
    Atom,
    External,
    Obj,
    Overflow,
    Unknown,
    Values,
    objects,
    queue_behind,
    type_name,
)
from qlint.model.workers import actors_behind, waits_for_workers

_CANCELS = ("cancel", "terminate", "kill", "interrupt")


def freeze(
    actors: Sequence[Actor],
    ops: Sequence[Op],
    made: Sequence[Obj],
    skipped: Sequence[Skipped],
    dangers: Dangers,
    python: Version | None = None,
) -> Model:
    spent = [skip.at for skip in skipped if skip.cause is Cause.BUDGET]
    model = Model(tuple(actors), tuple(ops), dangers, tuple(spent), python)
    twins = _merge_twins(made)
    made = [queue for queue in made if queue not in twins]
    for op in model.ops:
        op.targets = resolve(op.receiver, imports=op.method in ("put", "get", "task_done"))
        if views := [made for made in objects(op.targets) if made.behind]:
            op.view, op.targets = views[0], tuple(dict.fromkeys(map(queue_behind, op.targets)))
        if twins:
            op.targets = tuple(dict.fromkeys(twins.get(target, target) for target in op.targets))
        op.actor.ops.append(op)
    for queue in made:
        _take_in_views(queue)
    object.__setattr__(model, "queues", _link_queues(model, made, skipped))
    _link_workers(model)
    _link_signals(model)
    mark_late_answers(model.ops)
    _count_tests(model)
    return model


def _merge_twins(made: Sequence[Obj]) -> dict[Atom, Obj]:
    """A getter that makes its queue on first use makes one at each walk. The first stands for them all."""
    firsts: dict[object, Obj] = {}
    twins: dict[Atom, Obj] = {}
    for queue in (queue for queue in made if queue.home and not queue.stored(VIEWS)):
        first = firsts.setdefault((queue.home, queue.made.node), queue)
        if first is not queue and _is_made_on_demand(queue):
            twins[queue] = first
            first.escaped |= queue.escaped
            first.is_listed |= queue.is_listed
            first.gaps += queue.gaps
    return twins


def _is_made_on_demand(queue: Obj) -> bool:
    """Whether a test of the field that it is kept in leads to it."""
    return any(atom is queue.home for atom in tested_before(queue.made))


def _take_in_views(queue: Obj) -> None:
    """What happens to an end or a view happens to its queue."""
    for view in objects(queue.stored(VIEWS)):
        queue.escaped |= view.escaped
        queue.is_listed |= view.is_listed
        queue.gaps += view.gaps
        queue.name, queue.home = queue.name or view.name, queue.home or view.home
    if queue.queue_type and queue.queue_type.has_ends and (queue.home or queue.is_listed):
        # Many things have `send()`, so a call on an end that is stored only later goes unrecorded.
        queue.gaps += (Gap(Cause.UNRESOLVED),)


def _link_queues(model: Model, made: Sequence[Obj], skipped: Sequence[Skipped]) -> tuple[Queue, ...]:
    uses: dict[Obj | Unknown, list[Op]] = {queue: [] for queue in made}
    for op in model.ops:
        for target in op.targets:
            if isinstance(target, Unknown) or (
                isinstance(target, Obj) and (target.kind == "queue" or op.method == "task_done")
            ):
                uses.setdefault(target, []).append(op)
    strays, unwalked = unmatched(uses), left_by(skipped, model.ops)
    queues = [
        Queue(model, atom, ops, (*gaps_of(atom, ops, strays), *unwalked.get(atom, ())))
        for atom, ops in uses.items()
        if _is_queue(atom, ops)
    ]
    alike: dict[object, Queue] = {}
    for queue in queues:
        # Queues that take turns in one variable are used alike, so one's answers serve for all.
        queue.facts = alike.setdefault((queue.type, queue.is_unbounded, *queue.all_ops), queue).facts
        for op in queue.all_ops:
            op.queues += (queue,)
    for queue in queues:
        for op in queue.all_ops:
            if op.method in ("get", "put"):
                op.failures = tuple(dict.fromkeys(op.failures + queue.failures(op)))
                op.endings = tuple(dict.fromkeys(op.endings + queue.endings(op)))
        for ack in queue.acks:
            ack.releases = [*ack.releases, *queue.joins]
    return tuple(queues)


def _link_workers(model: Model) -> None:
    for op in model.ops:
        is_wait = waits_for_workers(op)
        if not op.queues and (is_wait or op.method in _CANCELS):
            for actor in actors_behind(op.targets):
                if actor is not op.actor:
                    (actor.waits if is_wait else actor.cancels).append(op)
            if op.method == "cancel" and any(task.stored(ANY_TASK) for task in objects(op.targets)):
                _lose_sight_of_tasks(model, op.actor)
            # Cancelling a group's scope also cancels the block that it is for.
            for group in objects(op.targets, "group") if op.method == "cancel" else ():
                if type_name(group) and group.made.actor is not op.actor:
                    group.made.actor.cancels.append(op)


def _lose_sight_of_tasks(model: Model, canceller: Actor) -> None:
    """Those that the same run of code, or the same object, has started."""
    own = canceller.origin
    for actor in model.actors:
        is_related = actor.origin is own or (own.instance and actor.origin.instance is own.instance)
        if actor.handle and actor.kind == "task" and is_related and actor is not canceller:
            actor.handle.escaped = True


def _link_signals(model: Model) -> None:
    waits: dict[Atom, list[Op]] = {}
    for op in model.ops:
        if op.method == "wait" and patience(op) == "forever" and not op.own_loops:
            for target in op.targets:
                waits.setdefault(target, []).append(op)
    for op in model.ops:
        if op.method == "set":
            op.releases = [wait for target in op.targets for wait in waits.get(target, ())]
        if op.releases:
            op.actor.releasers.append(op)


def _count_tests(model: Model) -> None:
    """Mark the variables that branches depend on, and for how long. A path remembers only those."""
    binds: dict[Unknown, list[Bind]] = {}
    for bind in model.events(Bind):
        binds.setdefault(bind.slot, []).append(bind)
    pending: list[tuple[Values, Event]] = [(a.test, a) for a in model.events(Assume) if a.holds]
    asked = Counter(found[0] for test, _ in pending if (found := question(test)))
    for (subject, what), times in asked.items():
        is_implied = what in (bool, IS_NONE) and asked[subject, bool] and asked[subject, IS_NONE]
        if times > 1 or is_implied:
            subject.asked_twice |= {what}
    for values, use in pending:
        for atom in set(ingredients(values)):
            while isinstance(atom, Unknown):
                # A loop that began after it was made can come back to this use.
                end = next((loop.end for loop in use.own_loops if loop.head.seq > atom.born), use.seq + 1)
                atom.last_use = max(atom.last_use, end) if atom.tests else end
                atom.tests += 1
                pending += ((bind.values, use) for bind in binds.pop(atom, ()))
                atom = atom.parent  # type: ignore[assignment]


def _is_queue(atom: Obj | Unknown, ops: list[Op]) -> bool:
    """An unknown object is a queue if it is used as only a queue is."""
    if isinstance(atom, Obj):
        return atom.kind == "queue"
    if atom.declared or isinstance(atom, Overflow):
        return not isinstance(atom, Overflow)
    if _is_namesake(atom):
        return False
    if any(op.method in ("get", "put") and _expects_empty_or_full(op) for op in ops):
        return True
    spellings = {op.spelling for op in ops}
    return (
        bool(spellings & library.ONLY_QUEUES_HAVE)
        or {"empty", "get"} <= spellings
        or {"full", "put"} <= spellings
    )


def _is_namesake(atom: Unknown) -> bool:
    """An instance of another library's class has rules of its own, whatever its methods are called."""
    makers = atom.origin.callee if isinstance(atom.origin, Risk) else ()
    return any(
        isinstance(maker, External)
        and library.is_third_party(maker.name)
        and maker.name.rpartition(".")[2][:1].isupper()
        for maker in makers
    )


def _expects_empty_or_full(op: Op) -> bool:
    handlers = next(handlers_above(op), ())
    is_timed = "timeout" in op.arguments.keywords or "block" in op.arguments.keywords
    return is_timed and ("queue.Empty" if op.method == "get" else "queue.Full") in handlers
