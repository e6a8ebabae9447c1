"""The folder through which the watcher and the probes talk.

Files work on every platform, and in a child process whichever descriptors it inherits or closes.
"""

from __future__ import annotations

import contextlib
import json
import os
from typing import Any

from .records import Failure, Note, QueueState, Sample, Stack, Standing

FOLDER_VARIABLE = "QLINT_PROBE_FOLDER"
WATCHER_VARIABLE = "QLINT_PROBE_WATCHER"


class Mailbox:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._requests = os.path.join(folder, "requests")
        self._last_call = os.path.join(folder, "last-call")

    def request_samples(self) -> int:
        """Ask every probe for a new sample, and return the number that the answers will carry."""
        with open(self._requests, "ab") as file:
            file.write(b".")
            return file.tell()

    def latest_request(self) -> int:
        """Raises FileNotFoundError once the watcher has removed the folder."""
        return os.stat(self._requests).st_size

    def announce_end(self) -> None:
        """From now on, a probe writes out its process's buffered output before it answers."""
        open(self._last_call, "wb").close()

    def is_end_announced(self) -> bool:
        return os.path.exists(self._last_call)

    def post_sample(self, sample: Sample) -> None:
        path = os.path.join(self.folder, f"{os.getpid()}.sample")
        # As bytes: text would import a codec, and a child forked meanwhile would inherit half of it.
        with open(f"{path}.new", "wb") as file:
            file.write(_encode(sample))
        os.replace(f"{path}.new", path)

    def post_failure(self, failure: Failure) -> None:
        with open(os.path.join(self.folder, f"{failure.pid}.failures"), "ab") as file:
            file.write(_encode(failure) + b"\n")

    def samples(self) -> dict[int, Sample]:
        """The latest sample of each process that ever had a probe."""
        return {pid: _decode(json.loads(text)) for pid, text in self._read_all(".sample").items()}

    def failures(self) -> list[Failure]:
        # What follows the last line end is still being written.
        lines = (line for text in self._read_all(".failures").values() for line in text.split("\n")[:-1])
        return [_decode(json.loads(line)) for line in lines]

    def clear_failures(self) -> None:
        with contextlib.suppress(OSError):
            for name in os.listdir(self.folder):
                if name.endswith(".failures"):
                    os.remove(os.path.join(self.folder, name))

    def _read_all(self, suffix: str) -> dict[int, str]:
        texts = {}
        for name in sorted(os.listdir(self.folder)):
            if name.endswith(suffix):
                with open(os.path.join(self.folder, name), encoding="ascii") as file:
                    texts[int(name.removesuffix(suffix))] = file.read()
        return texts


_RECORDS: dict[str, Any] = {
    kind.__name__: kind for kind in (Failure, Note, QueueState, Sample, Stack, Standing)
}


def _plain(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    parts = [_plain(part) for part in value]
    return parts if type(value) is tuple else {type(value).__name__: parts}


def _encode(record: Sample | Failure) -> bytes:
    return json.dumps(_plain(record)).encode()


def _decode(value: Any) -> Any:
    if isinstance(value, dict):
        [(name, parts)] = value.items()
        return _RECORDS[name](*map(_decode, parts))
    return tuple(map(_decode, value)) if isinstance(value, list) else value
