# expect: nothing
import queue
import threading
import time


class Transcriber:
    def __init__(self, clips):
        self.clips = clips
        self.lines = queue.Queue(16)
        self.thread = threading.Thread(target=self._work, daemon=True)

    def _work(self):
        for clip in self.clips:
            time.sleep(0.03)
            self.lines.put(clip.title())

    def __iter__(self):
        self.thread.start()
        time.sleep(0.04)
        while self.thread.is_alive() or not self.lines.empty():
            try:
                yield self.lines.get(timeout=0.05)
            except queue.Empty:
                continue


if __name__ == "__main__":
    text = list(Transcriber(["one", "two", "three", "four", "five"]))
    assert len(text) == 5, text
