# expect: nothing
"""Look up spelling suggestions off the editor's thread; a new keystroke cancels the old look-up."""

import difflib
import queue
import threading
from concurrent.futures import Future
from dataclasses import dataclass, field


@dataclass
class Lookup:
    word: str
    future: Future = field(default_factory=Future)

    def run(self, words):
        if not self.future.set_running_or_notify_cancel():
            return
        try:
            matches = difflib.get_close_matches(self.word, words)
        except Exception as error:
            self.future.set_exception(error)
        else:
            self.future.set_result(matches)


class Speller:
    def __init__(self, words):
        self._words = tuple(words)
        self._lookups = queue.Queue(maxsize=64)
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def start(self):
        self._thread.start()

    def suggest(self, word):
        lookup = Lookup(word)
        self._lookups.put(lookup)
        return lookup.future

    def _serve(self):
        while True:
            lookup = self._lookups.get()
            lookup.run(self._words)


class TextBox:
    def __init__(self, speller):
        self._speller = speller
        self._text = ""
        self._latest = None

    def press(self, key):
        self._text += key
        if self._latest is not None:
            self._latest.cancel()
        self._latest = self._speller.suggest(self._text)

    def suggestions(self):
        return self._latest.result() if self._latest else []


def main():
    speller = Speller(["receive", "recipe", "deceive", "garden"])
    box = TextBox(speller)
    for key in "recieve":
        box.press(key)
    speller.start()
    found = box.suggestions()
    assert "receive" in found, found
    print(found)


if __name__ == "__main__":
    main()
