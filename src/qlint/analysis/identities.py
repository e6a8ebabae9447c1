"""Says which queues and actors of several programs, or of several ways into one, are the same thing."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator, Sequence
from itertools import product, takewhile

from qlint.findings import Span
from qlint.model.events import Event
from qlint.model.queues import Queue
from qlint.model.scopes import Frame

Route = tuple[Span, ...]  # the calls that led to an event, innermost first


class Identities:
    """One place makes as many things as any single way in makes there."""

    def __init__(self) -> None:
        self._queues: dict[Hashable, list[Route]] = {}  # for each place, the queues known so far
        self._actors: dict[Hashable, list[Route]] = {}  # the same, within the current program
        self._makers: set[Frame] = set()  # the calls there that have a queue of their own

    def of_queues(self, queues: Sequence[Queue]) -> Iterator[tuple[Queue, Hashable]]:
        """Starts on another program."""
        self._actors.clear()
        self._makers = {_first(queue).place.frame for queue in queues if _is_local(queue)}
        batches: dict[tuple[Hashable, Hashable], dict[Hashable, list[Queue]]] = {}
        uses: dict[tuple[Span, Route], Hashable] = {}
        for queue in queues:
            first = _first(queue)
            name: str | None = None
            use: Hashable = None
            if queue.made and not _is_local(queue):
                # Those that the same parties use in the same way would only repeat the picture.
                parties = frozenset((op.span, op.actor) for op in queue.all_ops)
                name, use = queue.atom.name, uses.setdefault((first.span, _route(first)), parties)
            batches.setdefault(((first.span, name), first.actor.origin), {}).setdefault(use, []).append(queue)
        keys: dict[Queue, Hashable] = {}
        for (spot, _), by_use in batches.items():
            routes = [_route(_first(alike[0])) for alike in by_use.values()]
            numbers = _paired(routes, self._queues.setdefault(spot, []))
            for index, alike in enumerate(by_use.values()):
                keys.update(dict.fromkeys(alike, ("queue", spot, numbers[index])))
        return ((queue, keys[queue]) for queue in queues)

    def of_actor(self, made: Event, place: Hashable) -> Hashable:
        known = self._actors.setdefault((place, made.actor.origin), [])
        if (route := _route(made, self._makers)) not in known:
            known.append(route)
        return place, known.index(route)


def _first(queue: Queue) -> Event:
    return queue.made or queue.all_ops[0]


def _is_local(queue: Queue) -> bool:
    """Whether the function that makes it also uses it. All its calls then count as one."""
    frame = _first(queue).place.frame
    if not (queue.made and frame.function) or "." in queue.name:
        return False
    return any(frame in op.place.frame.stack() for op in queue.all_ops)


def _route(event: Event, until: Container[Frame] = ()) -> Route:
    frames = takewhile(lambda frame: frame not in until, event.place.frame.stack())
    return tuple(frame.call.span for frame in frames if frame.call)


def _paired(routes: list[Route], known: list[Route]) -> dict[int, int]:
    """For each route, the known one that is most like it. Those left over become known."""

    def likeness(pair: tuple[int, int]) -> int:
        steps = zip(routes[pair[0]], known[pair[1]], strict=False)
        return len(list(takewhile(lambda step: step[0] == step[1], steps)))

    numbers: dict[int, int] = {}
    for index, number in sorted(product(range(len(routes)), range(len(known))), key=likeness, reverse=True):
        if index not in numbers and number not in numbers.values():
            numbers[index] = number
    for index, route in enumerate(routes):
        if index not in numbers:
            numbers[index] = len(known)
            known.append(route)
    return numbers
