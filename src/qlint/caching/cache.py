"""One project's outcomes from earlier runs.

The ground is all that was read from disk for them: files, folders' contents and walked trees. While it
stands, they stand. Once any of it moves, an outcome stands only if its evidence still holds.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from qlint.caching.encoding import canonical, decode, encode
from qlint.caching.evidence import Evidence, Part
from qlint.filtering.settings import Settings
from qlint.linting.lint import Outcome
from qlint.project import disk
from qlint.project.sources import Summary
from qlint.project.store import Store, digest
from qlint.project.survey import Survey


class _Entry(NamedTuple):
    settings: str  # a digest
    outcome: object  # encoded
    evidence: Evidence


class ProjectCache:
    def __init__(self, store: Store, root: str, survey: Survey) -> None:
        """Also gives `survey` the summaries of the files that have not changed."""
        self._store, self._root, self._survey = store, root, survey
        self._entries: dict[str, _Entry] = {}
        self._confirmed: set[str] = set()  # entries known to hold on the survey's ground
        self._checked: dict[Part, Part | None] = {}  # each that was asked again, and itself if it holds
        self._latest: tuple[Settings, str] | None = None
        self._saved: tuple[int, ...] | None = None
        if body := store.read(root):
            self._load(json.loads(body))

    def outcome(self, path: str, settings: Settings) -> Outcome | None:
        entry = self._entries.get(path)
        if not entry or entry.settings != self._digest_of(settings):
            return None
        if path not in self._confirmed and not self._if_holding(entry.evidence):
            return None
        self._confirmed.add(path)
        outcome: Outcome = decode(entry.outcome)
        return outcome

    def add(self, outcome: Outcome, settings: Settings, evidence: Evidence) -> None:
        # Asking again puts what a worker read into this ground, and shows up a file that changed under it.
        # A failure may be the machine's, such as a worker killed for memory, so it is never kept.
        if not outcome.failure and (held := self._if_holding(evidence)):
            self._entries[outcome.path] = _Entry(self._digest_of(settings), encode(outcome), held)
            self._confirmed.add(outcome.path)
            self._saved = None

    def _digest_of(self, settings: Settings) -> str:
        """Neighbouring files mostly have the same."""
        if not self._latest or self._latest[0] != settings:
            self._latest = settings, digest(canonical(settings))
        return self._latest[1]

    def _if_holding(self, evidence: Evidence) -> Evidence:
        """The evidence, with one copy of each part for all that share it. Empty unless all of it holds."""
        held = []
        for part in evidence:
            if part not in self._checked:
                self._checked[part] = part if part.holds(self._survey) else None
            if not (checked := self._checked[part]):
                return ()
            held.append(checked)
        return tuple(held)

    def save(self) -> None:
        if self._saved == self._extent():
            return
        files, layout = self._survey.files, self._survey.layout
        numbers: dict[Part, int] = {}
        entries = {
            path: (settings, outcome, [numbers.setdefault(part, len(numbers)) for part in evidence])
            for path, (settings, outcome, evidence) in self._entries.items()
            if files.summary(path)
        }
        document = {
            "files": {
                path: summary and (files.stamps[path], summary.imports.decode("latin-1"), *_numbers(summary))
                for path, summary in files.summaries.items()
            },
            "listings": {folder: _names_digest(names) for folder, names in layout.listings.items()},
            "probes": layout.probes,
            "trees": {folder: _names_digest(paths) for folder, paths in layout.trees.items()},
            "entries": entries,
            "evidence": list(numbers),
            "confirmed": sorted(self._confirmed),
        }
        self._store.write(self._root, json.dumps(document).encode())

    def _load(self, document: dict[str, Any]) -> None:
        layout = self._survey.layout
        parts = [Part(*part) for part in document["evidence"]]
        self._entries = {
            path: _Entry(settings, outcome, tuple(parts[number] for number in numbers))
            for path, (settings, outcome, numbers) in document["entries"].items()
        }
        kept = [self._restore(path, record) for path, record in document["files"].items()]
        if (
            all(kept)
            and all(layout.exists(path) == old for path, old in document["probes"].items())
            and all(_names_digest(layout.listing(path)) == old for path, old in document["listings"].items())
            and all(_names_digest(layout.tree(path)) == old for path, old in document["trees"].items())
        ):
            self._confirmed = set(document["confirmed"])
            self._saved = self._extent()

    def _restore(self, path: str, record: list[Any] | None) -> bool:
        """Whether the file is as it was."""
        files = self._survey.files
        if record is None:
            return files.summary(path) is None
        stamp, imports, signs, mentions_qlint = record
        if not disk.is_unchanged(path, stamp := tuple(stamp)):
            return False
        files.summaries[path] = Summary(signs, imports.encode("latin-1"), mentions_qlint)
        files.stamps[path] = stamp
        return True

    def _extent(self) -> tuple[int, ...]:
        """Within a run these only grow."""
        return len(self._survey.files.summaries), len(self._confirmed)


def _numbers(summary: Summary) -> tuple[int, bool]:
    return summary.signs, summary.mentions_qlint


def _names_digest(names: Iterable[str]) -> str:
    return digest("\0".join(sorted(names)).encode("utf-8", "surrogatepass"))
