"""Small questions about frames. A list of frames always has the innermost first."""

from __future__ import annotations

import gc
import sys
from types import AsyncGeneratorType, FrameType


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def function_of(frame: FrameType) -> str:
    return f"{module_of(frame)}.{frame.f_code.co_qualname}"


def is_users(frame: FrameType) -> bool:
    return is_users_module(module_of(frame)) and not frame.f_code.co_filename.startswith("<")


def is_users_module(name: str) -> bool:
    package = name.partition(".")[0]
    return package not in sys.stdlib_module_names and package != __package__


def thread_frames(innermost: FrameType) -> list[FrameType]:
    frames = []
    frame: FrameType | None = innermost
    # Beyond _bootstrap, a forked child still has the frames of its parent.
    while frame is not None and function_of(frame) != "multiprocessing.process.BaseProcess._bootstrap":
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
