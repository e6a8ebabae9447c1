"""What running code can still get hold of, and which methods it can call. It errs towards too much.

The program's own code is known by the names in it, so an attribute counts only if some code that can run
names it. The standard library's code is not read: whatever its objects hold is *handed over*, and may be used
in any way.
"""

from __future__ import annotations

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from opcode import opmap
from types import (
    BuiltinFunctionType,
    CodeType,
    FrameType,
    FunctionType,
    MethodType,
    MethodWrapperType,
    ModuleType,
)
from typing import Any
from weakref import ProxyTypes, ReferenceType, getweakrefs

from .frames import is_harness_file, is_users, is_users_class, is_users_file, lineage, module_of
from .hooks import is_planted
from .unseen import hides_objects, values_of
from .waits import ANSWERS
from .workers import threads_by_ident

MOST_OBJECTS = 200_000
_INERT = frozenset({str, bytes, int, float, bool, complex, type(None), range, bytearray, CodeType})
_CONTAINERS = frozenset({list, tuple, set, frozenset, dict, deque, property, staticmethod, classmethod})
_CODE = (FunctionType, property, staticmethod, classmethod)
_ANY_ATTRIBUTE = frozenset({"getattr", "vars", "attrgetter", "methodcaller", "__dict__", "getmembers"})
_ANYTHING = frozenset({"eval", "exec", "globals", "modules", "get_objects", "import_module", "__import__"})
_LISTS_THREADS = ("enumerate", "current_thread", "main_thread")
_NOT_CALLED_AGAIN = ("__init__", "__new__", "__init_subclass__", "__post_init__")
_PASSIVE_BASES = frozenset({"builtins.object", "threading.Thread", "abc.ABC", "typing.Generic"})
_QUEUES = frozenset({"queue.Queue", "asyncio.queues.Queue"})
_SIGNALS = frozenset(
    f"{module}.{name}"
    for module in ("threading", "asyncio.locks")
    for name in ("Event", "Semaphore", "Barrier", "Lock", "Condition")
)
_FUTURES = frozenset({"concurrent.futures._base.Future", "_asyncio.Future", "asyncio.futures.Future"})


class TooFar(Exception):
    """The code may get hold of anything."""


class Reach:
    def __init__(self) -> None:
        self.names: set[str] = set()
        self.objects: dict[int, object] = {}
        self.handed_over: set[int] = set()
        self.bound: set[tuple[int, str]] = set()  # the methods that are held ready to call
        self.can_raise = False
        self._takes_any_attribute = False
        self._pending: list[tuple[object, bool]] = []
        self._if_named: dict[str, list[Callable[[], None]]] = {}
        self._variables: list[object] = []  # context variables whose values are still to be found
        self._read: set[tuple[int, int]] = set()

    def can_call(self, target: object, methods: Iterable[str] | None) -> bool:
        """`methods` is None for any."""
        key = id(target)
        if key in self.handed_over or (key in self.objects and self._takes_any_attribute):
            return True
        if methods is None:
            return key in self.objects or any(owner == key for owner, _ in self.bound)
        return self.names_method(target, methods)

    def names_method(self, target: object, methods: Iterable[str]) -> bool:
        key = id(target)
        return any(
            (key, name) in self.bound or (key in self.objects and name in self.names) for name in methods
        )

    def close(self) -> None:
        """These refer to `self`, and a cycle would keep the program's objects alive until a collection."""
        self._if_named.clear()

    def can_wake(self, task: object) -> bool:
        key = id(task)
        return "all_tasks" in self.names or (key, "") in self.bound or self.can_call(task, ["cancel"])

    def add_frames(self, frames: Iterable[FrameType], coroutine: object = None) -> None:
        """Unlike a running frame, a suspended coroutine shows all that it holds."""
        self._hold([coroutine])
        for frame in frames:
            if is_users(frame):
                if coroutine is None and hides_objects(frame):
                    raise TooFar
                self._read_code(frame.f_code, frame.f_globals)
                is_module = frame.f_code.co_name == "<module>"
                self._pending += (
                    () if is_module else ((each, False) for each in list(frame.f_locals.values()))
                )
            elif not _only_starts_a_thread(frame):
                self._pending += ((each, True) for each in list(frame.f_locals.values()))
        self._run()

    def add(self, value: object, *, is_handed_over: bool = True) -> None:
        self._pending.append((value, is_handed_over))
        self._run()

    def _run(self) -> None:
        while self._pending:
            value, is_handed_over = self._pending.pop()
            seen = self.handed_over if is_handed_over else self.objects
            if type(value) in _INERT or id(value) in seen:
                continue
            if len(self.objects) > MOST_OBJECTS:
                raise TooFar
            self.objects[id(value)] = value
            if is_handed_over:
                self.handed_over.add(id(value))
            self._open(value, is_handed_over)
            # Whoever holds it can drop it.
            self._hold(_on_collection(value), True)
        if self._variables:  # together, since it walks the heap
            variables, self._variables = self._variables, []
            self._hold(values_of(variables))
            self._run()

    def _hold(self, values: Iterable[object], is_handed_over: bool = False) -> None:
        self._pending += ((value, is_handed_over) for value in values)

    def _when(self, name: str, action: Callable[[], None]) -> None:
        if name in self.names or self._takes_any_attribute:
            action()
        else:
            self._if_named.setdefault(name, []).append(action)

    def _hold_by_name(self, attributes: Any) -> None:
        for name, value in list(attributes.items()):
            if type(value) not in _INERT:
                self._when(name, partial(self._hold, [value]))

    def _name(self, names: Iterable[str]) -> None:
        new = set(names) - self.names
        if not new.isdisjoint(_ANYTHING):
            raise TooFar
        self.names |= new
        self._takes_any_attribute |= not new.isdisjoint(_ANY_ATTRIBUTE)
        for name in list(self._if_named) if self._takes_any_attribute else new:
            for action in self._if_named.pop(name, ()):
                action()

    def _read_code(self, code: CodeType, global_names: dict[str, Any]) -> None:
        if (id(code), id(global_names)) in self._read:
            return
        self._read.add((id(code), id(global_names)))
        self.objects[id(code)] = code
        self.can_raise |= opmap["RAISE_VARARGS"] in code.co_code[::2]
        self._name(code.co_names)
        self._hold(global_names[name] for name in code.co_names if name in global_names)
        if opmap["IMPORT_NAME"] in code.co_code[::2]:
            package = global_names.get("__package__")
            self._hold(
                sys.modules.get(full) for name in code.co_names for full in (name, f"{package}.{name}")
            )
        if "print" in code.co_names:
            self._hold((sys.stdout, sys.stderr), True)
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                self._read_code(inner, global_names)

    def _open(self, value: Any, is_handed_over: bool) -> None:
        kind = type(value)
        if kind in _CONTAINERS:
            self._hold(gc.get_referents(value), is_handed_over)
        elif kind is FunctionType:
            self._open_function(value)
        elif kind in (MethodType, BuiltinFunctionType, MethodWrapperType):
            self._open_method(value)
        elif issubclass(kind, ModuleType):
            self._open_module(value)
        elif issubclass(kind, type):
            for base in filter(is_users_class, value.__mro__):
                self._hold_by_name(vars(base))
                self._hold(vars(base).get(name) for name in _NOT_CALLED_AGAIN)
            self._open_class(value, is_handed_over)
        elif kind in ProxyTypes:
            raise TooFar  # it cannot be followed without running its object's code
        elif kind is FrameType:
            pass  # a traceback's. What runs is among the actors
        elif frame := _frame_of(value):
            self._read_suspended(value, frame)
        else:
            self._open_instance(value, is_handed_over)

    def _read_suspended(self, generator: object, frame: FrameType) -> None:
        if is_users(frame):
            self._read_code(frame.f_code, frame.f_globals)
        self._hold(
            (each for each in gc.get_referents(generator) if each is not frame.f_globals), not is_users(frame)
        )

    def _open_function(self, function: FunctionType) -> None:
        path = function.__code__.co_filename
        if is_harness_file(path):
            return
        if is_users_file(path):
            self._read_code(function.__code__, function.__globals__)
        elif function.__module__ == "logging":
            self._open_module(sys.modules["logging"])
        elif function.__module__ == "threading" and function.__name__ in _LISTS_THREADS:
            self._hold(threads_by_ident().values())
        cells = gc.get_referents(*function.__closure__ or ())
        self._hold(
            (*cells, function.__defaults__, function.__kwdefaults__, vars(function)), not is_users_file(path)
        )

    def _open_method(self, method: Any) -> None:
        owner, function = method.__self__, getattr(method, "__func__", None)
        name = getattr(function or method, "__name__", "")
        owner_kind: type = type(owner)
        if isinstance(function, FunctionType) and is_users_file(function.__code__.co_filename):
            self._hold((owner, function))
        elif owner is None or isinstance(owner, ModuleType):
            self._name([name])
        elif _sort_of(owner_kind) in ("queue", "signal", "future", "lock"):
            self.bound.add((id(owner), "" if "wakeup" in name else name))
            if name in ANSWERS or name.startswith("get") or is_users_class(owner_kind):
                self._hold([owner], name in ANSWERS)
        else:
            self._hold((owner, function), True)

    def _open_module(self, module: ModuleType) -> None:
        names = vars(module)
        if is_users_file(str(names.get("__file__") or "<frozen>")):
            self._hold_by_name(names)
            return
        self._hold_by_name({name: value for name, value in list(names.items()) if is_planted(value)})
        if names.get("__name__") == "logging":
            self._hold([names["root"].manager], True)
        elif names.get("__name__") == "threading":
            self._hold_by_name({name: names[name] for name in _LISTS_THREADS})
        elif names.get("__name__") == "sys":
            for name in ("stdout", "stderr"):
                self._when(name, partial(self._hold, [names[name]], True))
        elif names.get("__name__") == "asyncio":
            self._when("all_tasks", partial(self._name, ["all_tasks"]))

    def _open_class(self, kind: type, is_called_at_will: bool) -> None:
        for base in filter(is_users_class, kind.__mro__):
            methods = {name: value for name, value in vars(base).items() if name not in _NOT_CALLED_AGAIN}
            self._hold_by_name(methods)
            self._hold(
                value
                for name, value in methods.items()
                if type(value) in _CODE and (is_called_at_will or name.startswith("__"))
            )

    def _open_instance(self, value: Any, is_handed_over: bool) -> None:
        kind: type = type(value)
        sort = _sort_of(kind)
        if sort == "harness":
            return
        self._open_class(kind, sort == "other" or (is_handed_over and sort != "thread"))
        if sort not in ("own", "thread"):
            self._hold(_overrides(kind))
        attributes = _attributes(value)
        if sort == "own":
            self._hold_by_name(attributes)
            if is_handed_over:
                self._hold(attributes.values())
        elif sort == "thread":
            is_started = attributes.get("_ident") is not None
            self._hold_by_name({name: each for name, each in attributes.items() if name != "_target"})
            unstarted = (
                attributes.get(name) for name in ("_target", "_args", "_kwargs", "function", "args", "kwargs")
            )
            self._hold(
                () if is_started and "function" not in attributes else unstarted, "function" in attributes
            )
            self._hold(() if is_started else (vars(base).get("run") for base in kind.__mro__))
        elif sort in ("queue", "signal"):
            self._hold(
                (attributes.get(name) for name in ("queue", "_queue", "_lock", "_action")), is_handed_over
            )
            self._hold_by_name(attributes if is_users_class(kind) else {})
        elif sort == "future":
            self._open_future(value, is_handed_over)
        else:
            if kind.__name__ == "TaskStepMethWrapper":
                self.bound.add((id(value.__self__), ""))
            elif kind.__name__ == "ContextVar":
                self._variables.append(value)
            elif issubclass(kind, ReferenceType):
                self._hold([ReferenceType.__call__(value)], True)
            self._hold((each for each in gc.get_referents(value) if each is not kind), True)

    def _open_future(self, future: Any, is_handed_over: bool) -> None:
        if future.done():
            self._hold([getattr(future, "_result", None)], is_handed_over)
        elif hasattr(future, "get_coro"):
            pass  # a task is done only once it has been woken
        elif is_handed_over:
            self._hold_callbacks(future)
        else:
            for name in ANSWERS:
                self._when(name, partial(self._hold_callbacks, future))

    def finish(self, future: Any) -> None:
        """A future or a task may come to be done, which sets off its callbacks."""
        self._hold_callbacks(future)
        self._run()

    def _hold_callbacks(self, future: Any) -> None:
        held = (
            getattr(future, name, None) for name in ("_callbacks", "_done_callbacks", "_waiters", "_loop")
        )
        self._hold(held, True)


def _only_starts_a_thread(frame: FrameType) -> bool:
    """Its `self` leads to the thread's arguments, which the frames above it show more exactly."""
    return module_of(frame) == "threading" and frame.f_code.co_qualname.startswith("Thread.")


def _on_collection(value: object) -> list[object]:
    """A weak collection's own callback only forgets the object, and must not lead to the other members."""
    if issubclass(type(value), type):
        return []  # nor must those of an abstract class's cache
    callbacks = (weak.__callback__ for weak in getweakrefs(value) if type(weak) is ReferenceType)
    return [
        each
        for each in callbacks
        if type(each) is not FunctionType or each.__module__ not in ("weakref", "_weakrefset")
    ]


def _overrides(kind: type) -> list[object]:
    """A standard class calls these by itself, as a queue does `_put`."""
    standard = {name for base in kind.__mro__ if not is_users_class(base) for name in vars(base)}
    own = (item for base in filter(is_users_class, kind.__mro__) for item in vars(base).items())
    return [value for name, value in own if name in standard and name not in _NOT_CALLED_AGAIN]


def _frame_of(value: object) -> FrameType | None:
    name = {"generator": "gi_frame", "coroutine": "cr_frame", "async_generator": "ag_frame"}.get(
        type(value).__name__
    )
    frame: FrameType | None = (
        getattr(value, name, None) if name and type(value).__module__ == "builtins" else None
    )
    return frame


def _attributes(value: object) -> dict[str, Any]:
    """Read without running any of its class's code."""
    found: dict[str, Any] = {}
    for base in type(value).__mro__:
        for name, slot in vars(base).items():
            is_storage = name == "__dict__" or type(slot).__name__ == "member_descriptor"
            if is_storage and type(slot).__name__ in ("getset_descriptor", "member_descriptor"):
                try:
                    held = slot.__get__(value)
                except AttributeError:
                    continue
                found.update(held if name == "__dict__" else {name: held})
    return found


@lru_cache(maxsize=4096)
def _sort_of(kind: type) -> str:
    bases = lineage(kind)
    for sort, names in (("queue", _QUEUES), ("signal", _SIGNALS), ("future", _FUTURES)):
        if not bases.isdisjoint(names):
            return sort
    if not bases.isdisjoint(("_thread.lock", "_thread.RLock", "_queue.SimpleQueue")):
        return "lock"
    # An executor's manager is a thread too, and its code is not read.
    if "threading.Thread" in bases and (kind.__module__ == "threading" or is_users_class(kind)):
        return "thread"
    if is_harness_file(str(getattr(sys.modules.get(kind.__module__), "__file__", ""))):
        return "harness"
    others = (base for base in kind.__mro__ if not is_users_class(base))
    return (
        "own"
        if is_users_class(kind) and all(f"{b.__module__}.{b.__name__}" in _PASSIVE_BASES for b in others)
        else "other"
    )


def is_waitable(kind: type) -> bool:
    return _sort_of(kind) in ("queue", "signal", "future", "lock")
