"""What an outcome rests on: the questions that were asked for it, and a digest of their answers."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import NamedTuple

from qlint.caching.encoding import canonical
from qlint.project.journal import Answers, Shared
from qlint.project.store import digest
from qlint.project.survey import Survey


class Part(NamedTuple):
    questions: str  # JSON, left unread while nothing in the project changes
    answers: str

    def holds(self, survey: Survey) -> bool:
        questions = (
            tuple(frozenset(part) if isinstance(part, list) else part for part in question)
            for question in json.loads(self.questions)
        )
        return _digest(survey.replay(questions)) == self.answers


Evidence = tuple[Part, ...]  # the file's own, then one for each program that it is a member of


def evidence_of(answers: Answers) -> Evidence:
    own = {question: answer for question, answer in answers.items() if not isinstance(answer, Shared)}
    return _part(own), *(_shared_part(answer) for answer in answers.values() if isinstance(answer, Shared))


def _part(answers: Answers) -> Part:
    return Part(json.dumps(list(answers), default=sorted), _digest(answers))


@lru_cache(maxsize=256)
def _shared_part(shared: Shared) -> Part:
    return _part(shared.answers)


def _digest(answers: Answers) -> str:
    return digest(canonical(list(answers.values())))
