"""The folder through which the watcher and the probes talk.

Files work on every platform, and in a child process whichever descriptors it inherits or closes.
"""

from __future__ import annotations

import json
import os
from typing import Any

from .records import Failure, QueueState, Sample, Stack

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
            file.write(json.dumps(sample).encode())
        os.replace(f"{path}.new", path)

    def post_failure(self, failure: Failure) -> None:
        with open(os.path.join(self.folder, f"{failure.pid}.failures"), "ab") as file:
            file.write(json.dumps(failure).encode() + b"\n")

    def samples(self) -> dict[int, Sample]:
        """The latest sample of each process that ever had a probe."""
        samples = {}
        for pid, text in self._read_all(".sample").items():
            request, sampler_thread, stacks, silent_failures, expects_signal = json.loads(text)
            samples[pid] = Sample(
                request,
                sampler_thread,
                tuple(_stack(*stack) for stack in stacks),
                tuple(Failure(*failure) for failure in silent_failures),
                expects_signal,
            )
        return samples

    def failures(self) -> list[Failure]:
        # What follows the last line end is still being written.
        lines = (line for text in self._read_all(".failures").values() for line in text.split("\n")[:-1])
        return [Failure(*json.loads(line)) for line in lines]

    def _read_all(self, suffix: str) -> dict[int, str]:
        texts = {}
        for name in sorted(os.listdir(self.folder)):
            if name.endswith(suffix):
                with open(os.path.join(self.folder, name), encoding="ascii") as file:
                    texts[int(name.removesuffix(suffix))] = file.read()
        return texts


def _stack(*fields: Any) -> Stack:
    """JSON has turned the inner tuples into lists."""
    stack = Stack(*fields)
    return stack._replace(
        queue=QueueState(*stack.queue) if stack.queue else None,
        callers=tuple((path, line) for path, line in stack.callers),
    )
