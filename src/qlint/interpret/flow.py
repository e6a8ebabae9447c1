"""Links events into a graph as the code is interpreted: branches, loops, jumps, handlers and cleanups."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from qlint.findings import AnalysisError
from qlint.library import ANY_ERROR, SIGNALS, Lineage
from qlint.model.events import Actor, Detour, Dispatch, End, Event, Place, Resume
from qlint.model.scopes import Frame
from qlint.model.values import Values, union, union_all
from qlint.syntax.nodes import Node

E = TypeVar("E", bound=Event)
Block = Callable[[], object]
MAX_EVENTS = 1_000_000


class Snapshot(NamedTuple):
    tails: list[Event]
    variables: dict[str, Values]
    locks: Values


class Landing:
    """Where a `break`, `continue` or `return` goes."""

    def __init__(self, keyword: str, born: int) -> None:
        self.keyword, self.born = keyword, born
        self.arrivals: list[Snapshot] = []


class Cleanup:
    """Code that every jump out of a block has to pass through first."""

    def __init__(self) -> None:
        self.arrivals: dict[Landing | None, list[Snapshot]] = {}


class Flow:
    place: Place
    frame: Frame  # that of `place`
    statement: Node

    def __init__(self) -> None:
        self.tails: list[Event] = []  # the events that the next one follows; none in dead code
        self.locks: Values = ()
        self.clock = 0
        self.jumps: list[Landing] = []  # where each so far has gone

    def stamp(self, event: E, node: Node) -> E:
        """Give `event` its surroundings without linking it."""
        self.clock += 1
        if self.clock > MAX_EVENTS:
            raise AnalysisError(f"past a limit: the analysis needs more than {MAX_EVENTS:,} steps")
        event.seq, event.place, event.locks, event.next = self.clock, self.place, self.locks, []
        event.node, event.statement = node, self.statement
        return event

    def emit(self, event: E, node: Node) -> E:
        self.stamp(event, node)
        if tails := self.tails:
            for tail in tails:
                tail.next.append(event)
            event.previous, self.tails = tails, [event]
            self.place.actor.events.append(event)
        return event

    def link(self, event: Event) -> None:
        for tail in self.tails:
            tail.next.append(event)
        self.tails = []

    def within(self, **changes: Any) -> _Change:
        """Change the surroundings for the length of a `with` block."""
        return _Change(self, self.place._replace(**changes))

    @contextmanager
    def acting(self, actor: Actor, frame: Frame, node: Node, event_loop: object = None) -> Iterator[None]:
        """Set the current work aside, and build all that `actor` does."""
        outer = {
            name: getattr(self, name, None) for name in ("place", "frame", "statement", "tails", "locks")
        }
        actor.death = End()
        self.place = Place(actor, frame, actor.death, actor.loops, event_loop=event_loop)
        self.frame, self.statement, self.locks = frame, node, ()
        self.stamp(actor.death, node)
        actor.entry = self.stamp(Event(), node)
        self.tails = [actor.entry]
        try:
            yield
            actor.exit = self.emit(End(), node)
        finally:
            for name, value in outer.items():
                setattr(self, name, value)

    def save(self) -> Snapshot:
        return Snapshot(self.tails, self.frame.variables.copy(), self.locks)

    def restore(self, snapshot: Snapshot) -> None:
        self.tails, self.locks = snapshot.tails, snapshot.locks
        self.frame.variables = snapshot.variables.copy()

    def merge(self, snapshots: Sequence[Snapshot]) -> None:
        live = [snapshot for snapshot in snapshots if snapshot.tails]
        if not live:
            self.tails = []
            return
        self.restore(live[0])
        self.tails = [tail for snapshot in live for tail in snapshot.tails]
        for snapshot in live[1:]:
            self.absorb(snapshot.variables)
            if snapshot.locks != self.locks:
                self.locks = tuple(lock for lock in self.locks if lock in snapshot.locks)

    def absorb(self, others: dict[str, Values]) -> None:
        variables = self.frame.variables
        for name, values in others.items():
            if variables.get(name) is not values:
                variables[name] = union(variables.get(name, ()), values)

    def _absorb_since(self, earlier: Mapping[Hashable, Values]) -> None:
        """An error may have come at any point, so a variable may hold whatever it has been given since."""
        variables = self.frame.variables
        for name, values in self.frame.fields.items():
            if isinstance(name, str) and name in variables and values is not earlier.get(name):
                new = tuple(atom for atom in values if atom not in earlier.get(name, ()))
                variables[name] = union(variables[name], new)

    def either(self, choices: Sequence[Callable[[], Values]]) -> Values:
        if len(choices) == 1:
            return choices[0]()
        start, ends, results = self.save(), [], []
        for choice in choices:
            self.restore(start)
            results.append(choice())
            ends.append(self.save())
        self.merge(ends)
        return union_all(results)

    def jump(self, target: Landing | str) -> None:
        exits = self.place.exits[::-1]
        landing = target if isinstance(target, Landing) else _innermost(exits, target)
        self.jumps += [landing] if landing and self.tails else []
        for stop in exits:
            if isinstance(stop, Cleanup):
                stop.arrivals.setdefault(landing, []).append(self.save())
                break
            if landing and stop is landing:
                landing.arrivals.append(self.save())
                break
        self.tails = []

    def gather(self, cleanup: Cleanup, node: Node) -> None:
        """Bring every way out of a block together, each noting where it was going."""
        cleanup.arrivals[None] = [self.save()]
        entries = []
        for route, arrivals in list(cleanup.arrivals.items()):
            self.merge(arrivals)
            if not self.tails:
                del cleanup.arrivals[route]
            self.emit(Detour(cleanup, route), node)
            entries.append(self.save())
        self.merge(entries)

    def scatter(self, cleanup: Cleanup, node: Node) -> None:
        """Send each way on to where it was going."""
        end = self.save()
        for route in cleanup.arrivals:
            if route:
                self.emit(Resume(cleanup, route), node)
                self.jump(route)
                self.restore(end)
        if None not in cleanup.arrivals:
            self.tails = []
        self.emit(Resume(cleanup, None), node)

    def enclose(self, body: Block, finish: Block, node: Node) -> None:
        """`finish` follows `body` however that is left, short of an error."""
        cleanup = Cleanup()
        with self.within(exits=(*self.place.exits, cleanup)):
            body()
        has_jumps = bool(cleanup.arrivals)
        if has_jumps:
            self.gather(cleanup, node)
        finish()
        if has_jumps:
            self.scatter(cleanup, node)

    def protect(self, body: Block, finish: Block, node: Node) -> None:
        """`try: body finally: finish`. The cleanup is built once, and paths remember their route."""
        cleanup, before, stored = Cleanup(), self.save(), self.frame.fields.copy()
        failure = self.stamp(Detour(cleanup, "error"), node)
        failure.previous = before.tails
        with self.within(on_error=failure, exits=(*self.place.exits, cleanup)):
            body()
        self.gather(cleanup, node)
        if not self.tails:
            self.absorb(before.variables)
            self.locks = self._held_since(failure)
        self._absorb_since(stored)
        self.tails = [*self.tails, failure]
        with self.within(is_cleanup=True):
            finish()
        end = self.tails
        self.emit(Resume(cleanup, "error"), node)
        self.tails = end
        self.scatter(cleanup, node)

    def _held_since(self, start: Event) -> Values:
        """The locks that are held wherever an error may have arisen since `start`."""
        held = start.locks
        for event in reversed(self.place.actor.events):
            if not held or event.seq < start.seq:
                break
            held = tuple(lock for lock in held if lock in event.locks)
        return held

    def attempt(
        self,
        body: Block,
        handlers: Sequence[tuple[Lineage, Block]],
        node: Node,
        otherwise: Block | None = None,
    ) -> None:
        """`try: body except ...: handler else: otherwise`."""
        before, dispatch = self.save(), self.stamp(Dispatch(), node)
        is_particular = any(
            name not in SIGNALS and name not in ANY_ERROR for names, _ in handlers for name in names
        )
        with self.within(on_error=dispatch, is_guarded=self.place.is_guarded or is_particular):
            body()
        during = self.frame.variables.copy()
        before = before._replace(locks=self._held_since(dispatch))
        if otherwise and self.tails:
            otherwise()
        ends = [self.save()]
        for names, handle in handlers:
            self.restore(before)
            self.absorb(during)
            with self.within(caught=names):
                self.tails = [self.stamp(Event(), node)]
                self.tails[0].previous = before.tails
                dispatch.handlers.append((names, self.tails[0]))
                handle()
            ends.append(self.save())
        self.merge(ends)


class _Change:
    """Written out because it runs for every call and block, and `contextmanager` is slow."""

    def __init__(self, flow: Flow, place: Place) -> None:
        self._flow, self._outer, self._statement = flow, flow.place, flow.statement
        flow.place, flow.frame = place, place.frame

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        flow = self._flow
        flow.place, flow.frame, flow.statement = self._outer, self._outer.frame, self._statement


def _innermost(exits: tuple[object, ...], keyword: str) -> Landing | None:
    return next((stop for stop in exits if isinstance(stop, Landing) and stop.keyword == keyword), None)
