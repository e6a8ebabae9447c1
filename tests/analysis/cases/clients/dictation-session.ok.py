# expect: nothing
import asyncio
import enum
import threading
import time
from dataclasses import dataclass


class Kind(enum.Enum):
    PHRASE = enum.auto()
    ENDED = enum.auto()


@dataclass(frozen=True)
class Result:
    kind: Kind
    text: str = ""


class Recognizer:
    def __init__(self, phrases):
        self._phrases = phrases
        self._handlers = []

    def connect(self, handler):
        self._handlers.append(handler)

    def start(self):
        threading.Thread(target=self._listen, daemon=True).start()

    def _fire(self, result):
        for handler in self._handlers:
            handler(result)

    def _listen(self):
        try:
            for phrase in self._phrases:
                time.sleep(0.1)
                self._fire(Result(Kind.PHRASE, phrase))
        finally:
            self._fire(Result(Kind.ENDED))


class DictationSession:
    def __init__(self, recognizer):
        self._recognizer = recognizer
        self._results = asyncio.Queue()
        self._loop = asyncio.get_running_loop()
        recognizer.connect(self._on_result)

    def _on_result(self, result):
        self._loop.call_soon_threadsafe(self._results.put_nowait, result)

    async def phrases(self):
        self._recognizer.start()
        while True:
            result = await self._results.get()
            if result.kind is Kind.ENDED:
                return
            yield result.text


async def main():
    session = DictationSession(Recognizer(["buy milk", "call the plumber"]))
    notes = [phrase async for phrase in session.phrases()]
    assert notes == ["buy milk", "call the plumber"], notes


if __name__ == "__main__":
    asyncio.run(main())
