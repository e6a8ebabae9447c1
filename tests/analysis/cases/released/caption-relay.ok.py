# expect: nothing
import json
import time
from queue import Queue
from threading import Event, Thread


class CaptionRelay:
    def __init__(self):
        self._words = Queue()
        self._over = Event()

    def heard_word(self, word):
        self._words.put_nowait(word)

    def heard_end(self):
        self._over.set()

    def heard_failure(self, failure):
        self._over.set()

    def captions(self, patience=1.0):
        began = time.time()
        while True:
            if time.time() - began > patience:
                raise TimeoutError("the captions did not finish")
            if not self._words.empty():
                word = self._words.get_nowait()
                yield word
            elif self._over.is_set():
                break
            else:
                time.sleep(0.01)


class Transcriber:
    def __init__(self):
        self.listeners = []

    def transcribe(self, cue_sheet):
        cues = json.loads(cue_sheet)
        try:
            for cue in cues:
                for listener in self.listeners:
                    listener.heard_word(cue["word"])
        except Exception as failure:
            for listener in self.listeners:
                listener.heard_failure(failure)
            raise
        for listener in self.listeners:
            listener.heard_end()


def live_captions(transcriber, cue_sheet):
    relay = CaptionRelay()
    transcriber.listeners = [relay]
    Thread(target=transcriber.transcribe, args=[cue_sheet]).start()
    return relay.captions()


if __name__ == "__main__":
    try:
        for caption in live_captions(Transcriber(), '[{"word": "hello"'):
            print(caption)
    except TimeoutError as problem:
        print(problem)
