# expect: unbounded-queue
import queue
import time
from sounddevice import RawInputStream


class Dictation:
    def __init__(self, transcribe):
        self.transcribe = transcribe
        self.audio = queue.Queue()
        self.dropped = 0

    def _capture(self, indata, frames, when, status):
        self.audio.put(bytes(indata))

    def listen(self):
        with RawInputStream(samplerate=16000, blocksize=1600, channels=1, callback=self._capture):
            while True:
                print(self.transcribe(self.audio.get()), flush=True)


def slow_model(block):
    time.sleep(0.5)
    return len(block)


try:
    Dictation(slow_model).listen()
except KeyboardInterrupt:
    pass
