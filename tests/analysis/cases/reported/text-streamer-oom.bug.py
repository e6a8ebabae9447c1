# expect: sentinel-skipped-on-error
import queue
import threading


class Streamer:
    def __init__(self):
        self.text_queue = queue.Queue(64)
        self.stop_signal = None

    def put(self, text):
        self.text_queue.put(text)

    def end(self):
        self.text_queue.put(self.stop_signal)

    def __iter__(self):
        return self

    def __next__(self):
        value = self.text_queue.get()
        if value == self.stop_signal:
            raise StopIteration()
        return value


def forward(step):
    if step == 2:
        raise MemoryError("out of memory")
    return f"t{step}"


def generate(streamer):
    for step in range(4):
        streamer.put(forward(step))
    streamer.end()


streamer = Streamer()
threading.Thread(target=generate, kwargs={"streamer": streamer}).start()
print(list(streamer))
