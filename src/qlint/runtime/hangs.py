"""Decides whether a running program is blocked for ever."""

from __future__ import annotations

import time
from collections.abc import Collection

from qlint.runtime import kernel
from qlint.runtime.probe.mailbox import Mailbox
from qlint.runtime.probe.records import Sample

_SAMPLES_NEEDED = 3
_ANSWER_SECONDS = 0.5
_STILL_SECONDS = 1.0

Picture = dict[int, Sample]  # by process


def take_picture(mailbox: Mailbox, processes: Collection[int]) -> Picture:
    """Fresh samples from those of the processes that answer in time."""
    request = mailbox.request_samples()
    deadline = time.monotonic() + _ANSWER_SECONDS
    while True:
        time.sleep(0.005)
        # Without the request's number, two pictures of a program that has not moved are equal.
        fresh = {
            pid: sample._replace(request=0)
            for pid, sample in mailbox.samples().items()
            if sample.request == request
        }
        if fresh.keys() >= set(processes) or time.monotonic() > deadline:
            return fresh


def live_processes(leader: int, samples: Picture) -> set[int]:
    """Needs /proc. A process whose parent has ended is known by its probe's thread, as ids are reused."""
    probed = {pid for pid, sample in samples.items() if kernel.has_thread(pid, sample.sampler_thread)}
    return kernel.processes_of(leader, probed)


def _is_all_blocked(picture: Picture) -> bool:
    stacks = [stack for sample in picture.values() for stack in sample.stacks]
    expects_signal = any(sample.expects_signal for sample in picture.values())
    return bool(stacks) and all(stack.is_blocked for stack in stacks) and not expects_signal


class KernelJudge:
    """Finds a hang at once: the stacks show untimed waits, and the kernel that no thread ran meanwhile."""

    def __init__(self, mailbox: Mailbox, leader: int) -> None:
        self._mailbox = mailbox
        self._leader = leader
        self._last_seen: dict[int, dict[int, kernel.ThreadState]] | None = None

    def look(self) -> Picture | None:
        """The picture of the hang, if there is one now."""
        before, self._last_seen = self._last_seen, self._sleepers()
        # Stacks are read only from a program at rest: that costs a busy one nothing, and on a
        # free-threaded Python it is not safe to read the frames of a thread that runs.
        if not before or before != self._last_seen:
            return None
        first = None
        for _ in range(_SAMPLES_NEEDED):
            picture = take_picture(self._mailbox, before)
            first = first or picture
            is_complete = picture.keys() >= before.keys()
            if not (is_complete and _is_all_blocked(picture) and picture == first):
                return None
            if self._sleepers() != before:
                return None
        return first

    def look_at_timeout(self) -> tuple[Picture, bool]:
        """The last picture, and whether it shows a hang."""
        samples = self._mailbox.samples()
        return take_picture(self._mailbox, live_processes(self._leader, samples) & samples.keys()), False

    def _sleepers(self) -> dict[int, dict[int, kernel.ThreadState]] | None:
        """The program's threads by process, unless one is awake or a process has no probe."""
        samples = self._mailbox.samples()
        sleepers = {}
        for pid in live_processes(self._leader, samples):
            if pid not in samples:
                return None
            threads = kernel.threads_of(pid)
            threads.pop(samples[pid].sampler_thread, None)
            if not all(thread.is_asleep for thread in threads.values()):
                return None
            sleepers[pid] = threads
        return sleepers


class StackJudge:
    """Without /proc: a hang is the same untimed waits in every picture, until the timeout."""

    def __init__(self, mailbox: Mailbox, leader: int) -> None:
        self._mailbox = mailbox
        self._leader = leader
        self._picture: Picture = {}
        self._repeats = 0
        self._changed_at = time.monotonic()
        self._silent: set[int] = set()

    def look(self) -> Picture | None:
        # A child that has stopped answering is taken to have ended, and is not waited for again.
        known = self._mailbox.samples().keys()
        picture = take_picture(self._mailbox, (known - self._silent) | {self._leader})
        self._silent = known - picture.keys()
        if picture != self._picture:
            self._picture, self._repeats, self._changed_at = picture, 0, time.monotonic()
        self._repeats += 1
        return None

    def look_at_timeout(self) -> tuple[Picture, bool]:
        self.look()
        has_stayed = (
            self._repeats >= _SAMPLES_NEEDED and time.monotonic() - self._changed_at >= _STILL_SECONDS
        )
        return self._picture, has_stayed and self._leader in self._picture and _is_all_blocked(self._picture)
