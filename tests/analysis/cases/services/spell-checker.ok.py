# expect: nothing
"""Keep a word list in a helper process and ask it about spellings."""

import multiprocessing
import queue
import sys

WORD_LISTS = {"en": {"bread", "butter", "cheese"}, "de": {"brot", "butter"}}


class CheckerUnavailable(Exception):
    pass


def load_words(language):
    if language not in WORD_LISTS:
        sys.exit(f"no word list for {language}")
    return WORD_LISTS[language]


def serve(language, questions, answers):
    words = load_words(language)
    for word in iter(questions.get, None):
        answers.put(word in words)


class SpellChecker:
    def __init__(self, language):
        context = multiprocessing.get_context("spawn")
        self._questions = context.Queue(4)
        self._answers = context.Queue(4)
        self._helper = context.Process(
            target=serve, args=(language, self._questions, self._answers), daemon=True
        )

    def __enter__(self):
        self._helper.start()
        return self

    def __exit__(self, *exc_info):
        if self._helper.is_alive():
            self._questions.put(None)
        self._helper.join()

    def knows(self, word):
        self._questions.put(word.lower())
        return self._receive()

    def _receive(self):
        while True:
            alive = self._helper.is_alive()
            try:
                return self._answers.get(timeout=0.1)
            except queue.Empty:
                if not alive:
                    raise CheckerUnavailable(f"helper exited with {self._helper.exitcode}") from None


def misspelt(text, language):
    try:
        with SpellChecker(language) as checker:
            return [word for word in text.split() if not checker.knows(word)]
    except CheckerUnavailable:
        return None


def main():
    assert misspelt("Bread buter cheese", "en") == ["buter"]
    assert misspelt("pain beurre", "fr") is None


if __name__ == "__main__":
    main()
