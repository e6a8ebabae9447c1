"""Small questions about frames. A list of frames always has the innermost first."""

from __future__ import annotations

import gc
import os
import sys
from functools import cache
from types import AsyncGeneratorType, FrameType

_STANDARD_FOLDERS = tuple(
    {os.path.dirname(path) + os.sep for path in (os.__file__, os.path.realpath(os.__file__))}
)
_RUNTIME_FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_HARNESS = frozenset({"_pytest", "pluggy", "pytest_timeout", "pytest_asyncio", "xdist", "execnet", "pytest"})
_LAUNCHERS = tuple(os.path.join("bin", name) for name in ("pytest", "py.test"))
_HEAP_TYPE = 1 << 9


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def function_of(frame: FrameType) -> str:
    return f"{module_of(frame)}.{frame.f_code.co_qualname}"


def is_users(frame: FrameType) -> bool:
    path = frame.f_code.co_filename
    if path.startswith("<"):  # generated code is whoever's module it is in
        return "__name__" in frame.f_globals and is_users_file(str(frame.f_globals.get("__file__") or path))
    return is_users_file(path)


@cache
def is_users_file(path: str) -> bool:
    """By where it is, since a program may have a `queue.py` of its own. Installed packages count."""
    return not (is_standard_file(path) or is_harness_file(path))


@cache
def is_standard_file(path: str) -> bool:
    is_installed = "site-packages" in path or "dist-packages" in path
    return path.startswith("<frozen") or (path.startswith(_STANDARD_FOLDERS) and not is_installed)


@cache
def is_harness_file(path: str) -> bool:
    """Whether it watches the program, or runs its tests, and is no part of it."""
    installed = path.rpartition("-packages" + os.sep)[2].removesuffix(".py").split(os.sep)[0]
    return path.startswith(_RUNTIME_FOLDER + os.sep) or installed in _HARNESS or path.endswith(_LAUNCHERS)


def is_users_class(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    if module is None or kind.__module__ in ("__main__", "__mp_main__"):
        return (
            bool(kind.__flags__ & _HEAP_TYPE)
            and kind.__module__.partition(".")[0] not in sys.stdlib_module_names
        )
    path = vars(module).get("__file__")
    return isinstance(path, str) and path.endswith((".py", ".pyc")) and is_users_file(path)


def lineage(kind: type) -> set[str]:
    return {f"{base.__module__}.{base.__name__}" for base in kind.__mro__}


def place(frame: FrameType) -> tuple[str, int]:
    return frame.f_code.co_filename, frame.f_lineno


def nearest_users(frame: FrameType | None) -> FrameType | None:
    while frame is not None and not is_users(frame):
        frame = frame.f_back
    return frame


def thread_frames(innermost: FrameType) -> list[FrameType]:
    frames = []
    frame: FrameType | None = innermost
    # Beyond _bootstrap, a forked child still has the frames of its parent.
    while frame is not None and function_of(frame) != "multiprocessing.process.BaseProcess._bootstrap":
        if not is_harness_file(frame.f_code.co_filename):
            frames.append(frame)
        frame = frame.f_back
    return frames or [innermost]


def coroutine_frames(coroutine: object) -> list[FrameType]:
    """Task.get_stack() gives only the outermost frame of a suspended task, so follow the awaits."""
    frames: list[FrameType] = []
    while step := _suspension(coroutine):
        frame, coroutine = step
        frames.insert(0, frame)
    return frames


def _suspension(awaitable: object) -> tuple[FrameType, object] | None:
    """Its frame, and what that awaits."""
    if type(awaitable).__name__ in ("async_generator_asend", "async_generator_athrow"):
        # What `async for` awaits has no attribute that leads to its generator.
        referents = gc.get_referents(awaitable)
        awaitable = next((each for each in referents if isinstance(each, AsyncGeneratorType)), None)
    for frame_name, awaited in (
        ("cr_frame", "cr_await"),
        ("gi_frame", "gi_yieldfrom"),
        ("ag_frame", "ag_await"),
    ):
        if frame := getattr(awaitable, frame_name, None):
            return frame, getattr(awaitable, awaited, None)
    return None
