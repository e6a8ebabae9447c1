"""The folder through which the watcher and the probes talk.

Files work on every platform, and in a child process whichever descriptors it inherits or closes.
"""

from __future__ import annotations

import json
import os

from .records import Failure, Sample, Stack

FOLDER_VARIABLE = "QLINT_PROBE_FOLDER"
WATCHER_VARIABLE = "QLINT_PROBE_WATCHER"


class Mailbox:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._requests = os.path.join(folder, "requests")

    def request_samples(self) -> int:
        """Ask every probe for a new sample, and return the number that the answers will carry."""
        with open(self._requests, "ab") as file:
            file.write(b".")
            return file.tell()

    def latest_request(self) -> int:
        """Raises FileNotFoundError once the watcher has removed the folder."""
        return os.stat(self._requests).st_size

    def post_sample(self, sample: Sample) -> None:
        path = os.path.join(self.folder, f"{os.getpid()}.sample")
        with open(f"{path}.new", "w", encoding="ascii") as file:
            json.dump(sample, file)
        os.replace(f"{path}.new", path)

    def post_failure(self, failure: Failure) -> None:
        with open(os.path.join(self.folder, f"{failure.pid}.failures"), "a", encoding="ascii") as file:
            file.write(json.dumps(failure) + "\n")

    def samples(self) -> dict[int, Sample]:
        """The latest sample of each process that ever had a probe."""
        samples = {}
        for pid, text in self._read_all(".sample").items():
            request, sampler_thread, stacks, failed_tasks, has_alarm = json.loads(text)
            samples[pid] = Sample(
                request,
                sampler_thread,
                tuple(Stack(*stack) for stack in stacks),
                tuple(Failure(*failure) for failure in failed_tasks),
                has_alarm,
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
