# expect: worker-dies-on-error
"""Scale recipe lines for a party on one background thread."""

import queue
import threading
from concurrent.futures import Future
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass
class Request:
    line: str
    factor: int
    outcome: Future = field(default_factory=Future)


class Scaler:
    def __init__(self):
        self._requests = queue.Queue(maxsize=32)
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exc_info):
        self._requests.put(None)
        self._thread.join()

    def scale(self, line, factor):
        request = Request(line, factor)
        self._requests.put(request)
        return request.outcome.result()

    def _serve(self):
        for request in iter(self._requests.get, None):
            self._answer(request)

    def _answer(self, request):
        amount, ingredient = self._parse(request.line)
        request.outcome.set_result(f"{amount * request.factor} {ingredient}")

    @staticmethod
    def _parse(line):
        amount, _, ingredient = line.partition(" ")
        if not amount[:1].isdigit():
            raise ValueError(f"no amount in {line!r}")
        return Fraction(amount), ingredient


def main():
    card = []
    with Scaler() as scaler:
        for line in ["2 eggs", "1/2 cup milk", "salt to taste", "3 apples"]:
            try:
                card.append(scaler.scale(line, 4))
            except ValueError:
                card.append(line)
    assert card == ["8 eggs", "2 cup milk", "salt to taste", "12 apples"], card


if __name__ == "__main__":
    main()
