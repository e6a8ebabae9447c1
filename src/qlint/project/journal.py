"""Notes what a file's analysis asks about the project, so that the cache can ask it again later.

Only the outermost question is noted, each time it is asked. Whatever was read or remembered to answer it
therefore need not be tracked: a later run works the answer out afresh and compares.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from qlint.findings import AnalysisError

Question = tuple[Any, ...]  # a method's qualified name, then its arguments: strings, or frozensets of them
Answers = dict[Question, object]
_Method = TypeVar("_Method", bound=Callable[..., object])


class Shared:
    """The answers behind work that several files rest on, which are stored and checked once for them all."""

    def __init__(self) -> None:
        self.answers: Answers = {}


class Journal:
    def __init__(self) -> None:
        self.answers: Answers | None = None

    @contextmanager
    def recording(self) -> Iterator[Answers]:
        outer, self.answers = self.answers, {}
        answers = self.answers
        try:
            yield answers
        finally:
            self.answers = outer
            if outer is not None:
                outer.update(answers)

    @contextmanager
    def recording_apart(self) -> Iterator[Shared]:
        outer, shared = self.answers, Shared()
        self.answers = shared.answers
        try:
            yield shared
        finally:
            self.answers = outer

    def rest_on(self, shared: Shared) -> None:
        if self.answers is not None:
            self.answers[shared,] = shared


def question(method: _Method) -> _Method:
    """Marks a method through which the analysis learns about files. Its object has a `journal`."""
    name = method.__qualname__

    def ask(owner: Any, *arguments: object) -> object:
        journal = owner.journal
        answers = journal.answers
        if answers is None:
            return method(owner, *arguments)
        journal.answers = None
        try:
            answer = answers[name, *arguments] = method(owner, *arguments)
            return answer
        except AnalysisError as error:
            answers[name, *arguments] = str(error)
            raise
        finally:
            journal.answers = answers

    return cast(_Method, ask)
