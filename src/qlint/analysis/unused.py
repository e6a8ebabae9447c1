"""Tells the code of a package that nothing calls, and that its users are not offered either."""

from __future__ import annotations

from qlint.analysis.modules import Sources
from qlint.model.events import Actor
from qlint.project.usage import is_private
from qlint.rules import Hazard
from qlint.slicing.index import Index
from qlint.syntax.nodes import ClassDef, FunctionDef, Item


def needs_unused_code(sources: Sources, hazard: Hazard) -> bool:
    parties = (hazard.at, *(event for event, _ in hazard.trace if event))
    return any(_is_unused(sources, origin) for origin in {event.actor.origin for event in parties})


def is_in_unused_module(sources: Sources, hazard: Hazard) -> bool:
    """One that users cannot be meant to import either."""
    module = hazard.at.module
    is_run = hazard.at.actor.origin.kind != "caller" or module.may_have_main_guard
    return not is_run and is_private(module.path) and sources.is_left_out(module.path)


def _is_unused(sources: Sources, caller: Actor) -> bool:
    item, index = caller.entry.node, caller.entry.place.frame.namespace.index
    if caller.kind != "caller" or not isinstance(item, FunctionDef | ClassDef) or item not in index.owners:
        return False
    path, top = index.module.path, index.owners[item] or item
    if _may_be_registered(item):
        return False
    if not index.module.may_have_main_guard and sources.is_left_out(path):
        return True
    if sources.is_offered(path, top.name):
        if not item.name.startswith("_"):
            return False
    elif not _is_named_by_another(index, top, top.name) and not sources.is_imported_name(path, top.name):
        return True
    cls = caller.instance and caller.instance.cls
    is_hook = item.name.startswith("__") or not cls or bool(cls.foreign_bases)
    if item is top or is_hook or _is_named_by_another(index, item, f".{item.name}"):
        return False
    return not sources.is_mentioned_elsewhere(path, item.name)


def _may_be_registered(item: Item) -> bool:
    """A decorator can hand it to a framework."""
    return isinstance(item, FunctionDef) and bool(item.decorator_names)


def _is_named_by_another(index: Index, item: Item, word: str) -> bool:
    return any(item not in (other, index.owners[other]) for other in index.mentioning(word))
