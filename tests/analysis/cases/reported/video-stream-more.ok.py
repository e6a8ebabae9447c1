# expect: nothing
import queue
import threading
import time


class Decoder:
    def frames(self):
        for n in range(8):
            time.sleep(0.01)
            yield n


class FileStream:
    def __init__(self, decoder):
        self.decoder = decoder
        self.Q = queue.Queue(maxsize=128)

    def start(self):
        threading.Thread(target=self.update, daemon=True).start()
        return self

    def update(self):
        try:
            for frame in self.decoder.frames():
                self.Q.put(frame)
        finally:
            self.Q.put(None)

    def read(self):
        return self.Q.get()


def play(stream):
    shown = []
    while (frame := stream.read()) is not None:
        shown.append(frame)
    return shown


stream = FileStream(Decoder()).start()
time.sleep(0.03)
assert len(play(stream)) == 8
