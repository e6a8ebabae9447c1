"""What an outcome rests on: the questions that were asked for it, and a digest of their answers."""

from __future__ import annotations

import json
from typing import NamedTuple

from qlint.caching.encoding import canonical
from qlint.project.journal import Answers
from qlint.project.store import digest
from qlint.project.survey import Survey


class Evidence(NamedTuple):
    questions: str  # JSON, left unread while nothing in the project changes
    answers: str

    def holds(self, survey: Survey) -> bool:
        questions = (
            tuple(frozenset(part) if isinstance(part, list) else part for part in question)
            for question in json.loads(self.questions)
        )
        return _digest(survey.replay(questions)) == self.answers


def evidence_of(answers: Answers) -> Evidence:
    return Evidence(json.dumps(list(answers), default=sorted), _digest(answers))


def _digest(answers: Answers) -> str:
    return digest(canonical(list(answers.values())))
