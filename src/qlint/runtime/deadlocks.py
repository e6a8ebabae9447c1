"""Puts the processes' proofs together: who is stuck, and what that means for the program."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from qlint.runtime.probe.records import Sample, Stack

Picture = dict[int, Sample]  # by process


class Deadlock(NamedTuple):
    stuck: tuple[Stack, ...]
    main: Stack | None  # the main thread, if it is among them
    is_closed: bool  # no other process is at work, and no native thread
    is_total: bool  # nothing else runs, in any process
    is_awaiting_signal: bool  # something is set to get the main thread out of its wait
    is_serving: bool  # the rest does more than let time pass

    @property
    def is_fatal(self) -> bool:
        """Whether the program can no longer finish, and has nothing else to do."""
        if not self.main or self.is_awaiting_signal:
            return False
        return self.is_total or not (self.is_serving or self.main.standing.is_parked)

    @property
    def is_remarkable(self) -> bool:
        """An idle worker, or a main thread that only keeps the process alive, may wait for ever."""
        standings = [stack.standing for stack in self.stuck]
        return any(not each.is_parked and (each.is_main or not each.is_idle) for each in standings)


def deadlock_in(
    picture: Picture, leader: int, *, is_complete: bool, unread: Collection[int] = ()
) -> Deadlock | None:
    """`is_complete` says that each process has answered. The `unread` ones have native threads at work."""
    stacks = [stack for sample in picture.values() for stack in sample.stacks]
    own_managers = {None, *(address for sample in picture.values() for address in sample.addresses)}
    is_closed = is_complete and not unread and all(stack.standing.peer in own_managers for stack in stacks)
    is_quiet = is_closed and all(sample.is_quiet for sample in picture.values())

    def is_stuck(stack: Stack) -> bool:
        is_proved = stack.standing.is_stuck_alone if is_quiet else stack.standing.is_stuck
        return is_proved and (stack.pid not in unread or stack.standing.is_knotted)

    if not (stuck := tuple(filter(is_stuck, stacks))):
        return None
    live = [stack for stack in stacks if not is_stuck(stack)]
    main = next((stack for stack in stuck if stack.pid == leader and stack.standing.is_main), None)
    is_knotted = main is not None and main.standing.is_knotted
    is_listening = any(stack.kind == "event loop" and not stack.standing.is_resting for stack in stacks)
    others_are_quiet = is_closed and all(each.is_quiet for pid, each in picture.items() if pid != leader)
    running = [stack.standing for stack in live if not stack.is_blocked]
    is_busy = any(not each.is_resting or not (each.is_daemon or is_knotted) for each in running)
    return Deadlock(
        stuck,
        main,
        is_closed=others_are_quiet,
        is_total=is_quiet and not live and not is_listening and not picture[leader].handles_signals,
        is_awaiting_signal=main is not None and _awaits_signal(picture[leader], main),
        is_serving=is_busy or is_listening or not others_are_quiet,
    )


def _awaits_signal(sample: Sample, main: Stack) -> bool:
    """A deadlock on locks is nobody's way to wait for Ctrl-C."""
    is_expected = main.standing.expects_interrupt or (sample.handles_signals and sample.handler_can_raise)
    return sample.will_be_interrupted or (is_expected and not main.standing.is_knotted)
