"""Tells what sort of code a hazard is in, which decides how much of its harm has to be shown."""

from __future__ import annotations

from qlint.catalogue import HEADLINES
from qlint.grade import Setting
from qlint.model.events import Event
from qlint.model.queues import Queue
from qlint.model.scopes import Class, Namespace
from qlint.model.values import Obj
from qlint.rules import Hazard

_WRONG_CALLS = ("QL104", "QL803", "QL901", "QL903")
_NEITHER_HANG_NOR_RACE = ("QL104", "QL401", "QL403", "QL5", "QL603", "QL604", "QL704", "QL801", "QL9")


def setting_of(code: str, hazard: Hazard) -> Setting:
    namespace = hazard.at.place.frame.namespace
    if namespace.is_test or _is_run_by_a_test_case(hazard.at):
        return Setting.TEST_DATA if code.startswith(_NEITHER_HANG_NOR_RACE) else Setting.TEST
    if namespace.is_packaged:
        return Setting.WRONG_CALL if code in _WRONG_CALLS else Setting.PACKAGE
    is_alone = not namespace.is_imported and code in HEADLINES
    return (
        Setting.FRAGMENT
        if is_alone and hazard.queue and _lacks_a_half(hazard.queue, hazard.at)
        else Setting.SCRIPT
    )


def _is_run_by_a_test_case(event: Event) -> bool:
    instance = event.actor.origin.instance
    owners = [frame.function.parent for frame in event.place.frame.stack() if frame.function]
    classes = (cls for cls in (*owners, instance and instance.cls) if isinstance(cls, Class))
    return any(base.startswith("unittest.") for cls in classes for base in cls.foreign_bases)


def _lacks_a_half(queue: Queue, at: Event) -> bool:
    """Whether nothing calls the function, or nothing uses one end of a queue that others can reach."""
    origin, made = at.actor.origin, queue.made
    is_global = (
        isinstance(queue.atom, Obj) and queue.atom.home and isinstance(queue.atom.home.parent, Namespace)
    )
    if is_global or not made:
        uses = [op.actor.origin for op in queue.ops]
        is_uncalled = any(user.kind == "caller" and not user.instance for user in (origin, *uses))
        return not queue.has_both_ends or (is_uncalled and not at.place.frame.namespace.is_script)
    return made.actor.origin.kind == "caller" and not queue.has_both_ends
