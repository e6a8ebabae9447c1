"""Decides whether a running program is blocked for ever, as a whole or in part."""

from __future__ import annotations

from collections.abc import Collection
from time import monotonic, sleep
from typing import NamedTuple

from qlint.runtime import kernel
from qlint.runtime.deadlocks import Deadlock, Picture, deadlock_in
from qlint.runtime.probe.mailbox import Mailbox
from qlint.runtime.probe.records import Sample

_SAMPLES_NEEDED = 3
_ANSWER_SECONDS = 1.0
_STILL_SECONDS = 1.0
_FIRST_LOOK_SECONDS = 0.5  # at a program that keeps running. The pauses grow from there
_LONGEST_PAUSE_SECONDS = 5.0


def take_picture(mailbox: Mailbox, processes: Collection[int]) -> Picture:
    """Fresh samples from those of the processes that answer in time."""
    request = mailbox.request_samples()
    deadline = monotonic() + _ANSWER_SECONDS
    while True:
        sleep(0.005)
        # Without the request's number, two pictures of a program that has not moved are equal.
        fresh = {
            pid: sample._replace(request=0)
            for pid, sample in mailbox.samples().items()
            if sample.request == request
        }
        if fresh.keys() >= set(processes) or monotonic() > deadline:
            return fresh


def live_processes(leader: int, samples: Picture) -> set[int]:
    """Needs /proc. A process whose parent has ended is known by its probe's thread, as ids are reused."""
    probed = {pid for pid, sample in samples.items() if kernel.has_thread(pid, sample.sampler_thread)}
    return kernel.processes_of(leader, probed)


def _waits(deadlock: Deadlock | None) -> set[tuple[object, ...]]:
    return {(s.pid, s.thread, s.name, s.path, s.line, s.wait) for s in (deadlock.stuck if deadlock else ())}


class Sighting(NamedTuple):
    picture: Picture
    deadlock: Deadlock | None = None


Threads = dict[int, dict[int, kernel.ThreadState]]  # by process, and by thread


class KernelJudge:
    """Finds a deadlock at once: the probes prove it, and the kernel shows that none of its threads ran."""

    def __init__(self, mailbox: Mailbox, leader: int, own_threads: Collection[int] = ()) -> None:
        self._mailbox, self._leader, self._own_threads = mailbox, leader, own_threads
        self.seen: dict[int, int] = {}  # each process so far, with its start time
        self.restart()

    def restart(self) -> None:
        self._started = monotonic()
        self._next_look = self._started + _FIRST_LOOK_SECONDS
        self._last_seen: Threads = {}
        self._looked_at: Threads = {}

    def look(self) -> Sighting | None:
        before, self._last_seen = self._last_seen, self._threads()
        states = (state for threads in before.values() for state in threads.values())
        is_at_rest = bool(before) and before == self._last_seen and all(state.is_asleep for state in states)
        is_due = monotonic() >= self._next_look
        if not is_due and (not is_at_rest or before == self._looked_at):
            return None
        samples = self._mailbox.samples()
        # On a free-threaded Python it is not safe to read the frames of a thread that runs.
        if not is_at_rest and any(sample.is_free_threaded for sample in samples.values()):
            return None
        self._looked_at = self._last_seen
        sighting = self._confirmed(self._last_seen.keys() & samples.keys())
        pause = min(max((monotonic() - self._started) / 4, _FIRST_LOOK_SECONDS), _LONGEST_PAUSE_SECONDS)
        self._next_look = monotonic() + pause
        return sighting

    def _confirmed(self, probed: set[int]) -> Sighting | None:
        """The same waits in several pictures, of which the mildest counts."""
        before, sightings = self._last_seen, list[Sighting]()
        for _ in range(_SAMPLES_NEEDED):
            picture = take_picture(self._mailbox, probed)
            now = self._threads()
            deadlock = self._deadlock_in(picture, before, now)
            if not deadlock or not (deadlock.is_fatal or deadlock.is_remarkable or deadlock.main):
                return None
            threads = ((s.pid, s.thread) for s in deadlock.stuck if s.kind == "thread" and s.path)
            if any(
                _has_run(before.get(pid, {}).get(id), now.get(pid, {}).get(id)) for pid, id in threads if id
            ):
                return None
            if deadlock.is_total and now != before:
                return None
            if sightings and _waits(deadlock) != _waits(sightings[0].deadlock):
                return None
            sightings.append(Sighting(picture, deadlock))
        return min(sightings, key=lambda each: bool(each.deadlock and each.deadlock.is_fatal))

    def _deadlock_in(self, picture: Picture, before: Threads, now: Threads) -> Deadlock | None:
        if self._leader not in picture:
            return None
        unread = {
            pid
            for pid, sample in picture.items()
            for thread in _native(now.get(pid, {}).keys() - set(sample.threads), sample)
            if _has_run(before.get(pid, {}).get(thread), now[pid][thread])
            or not kernel.is_parked(pid, thread)
        }
        return deadlock_in(picture, self._leader, is_complete=picture.keys() >= now.keys(), unread=unread)

    def look_at_timeout(self) -> Sighting:
        samples = self._mailbox.samples()
        return Sighting(take_picture(self._mailbox, live_processes(self._leader, samples) & samples.keys()))

    def _threads(self) -> Threads:
        samples = self._mailbox.samples()
        found: Threads = {}
        for pid in live_processes(self._leader, samples):
            self.seen.setdefault(pid, kernel.start_time(pid))
            hidden = {samples[pid].sampler_thread, *self._own_threads} if pid in samples else ()
            found[pid] = {id: state for id, state in kernel.threads_of(pid).items() if id not in hidden}
        return found


def _native(unnamed: set[int], sample: Sample) -> list[int]:
    """Python does not know the kernel's id of a thread that `threading` did not start."""
    return sorted(unnamed) if len(unnamed) > sample.threads.count(0) else []


def _has_run(before: kernel.ThreadState | None, now: kernel.ThreadState | None) -> bool:
    return not (now and now.is_asleep and now == before)


class StackJudge:
    """Without /proc: a hang is the same untimed waits in every picture, until the timeout."""

    def __init__(self, mailbox: Mailbox, leader: int) -> None:
        self._mailbox, self._leader = mailbox, leader
        self.seen: dict[int, int] = {}
        self._picture: Picture = {}
        self._repeats = 0
        self._changed_at = monotonic()
        self._silent: set[int] = set()

    def look(self) -> Sighting | None:
        # A child that has stopped answering is taken to have ended, and is not waited for again.
        known = self._mailbox.samples().keys()
        picture = take_picture(self._mailbox, (known - self._silent) | {self._leader})
        self._silent = known - picture.keys()
        if picture != self._picture:
            self._picture, self._repeats, self._changed_at = picture, 0, monotonic()
        self._repeats += 1
        return None

    def look_at_timeout(self) -> Sighting:
        self.look()
        has_stayed = self._repeats >= _SAMPLES_NEEDED and monotonic() - self._changed_at >= _STILL_SECONDS
        is_sure = has_stayed and self._leader in self._picture
        return Sighting(
            self._picture, deadlock_in(self._picture, self._leader, is_complete=True) if is_sure else None
        )
