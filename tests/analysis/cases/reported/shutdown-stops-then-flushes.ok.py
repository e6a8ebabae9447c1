# expect: nothing
import queue
import threading
import time


class Consumer(threading.Thread):
    def __init__(self, source):
        super().__init__(daemon=True)
        self.source = source
        self.running = True

    def pause(self):
        self.running = False

    def run(self):
        while self.running:
            try:
                event = self.source.get(timeout=0.02)
            except queue.Empty:
                continue
            try:
                time.sleep(0.01)
                print(event)
            finally:
                self.source.task_done()


class Client:
    def __init__(self):
        self.events = queue.Queue(100)
        self.consumers = [Consumer(self.events)]
        for consumer in self.consumers:
            consumer.start()

    def track(self, event):
        self.events.put(event)

    def flush(self):
        self.events.join()

    def join(self):
        for consumer in self.consumers:
            consumer.pause()
            consumer.join()

    def shutdown(self):
        self.flush()
        self.join()


client = Client()
for n in range(10):
    client.track(n)
client.shutdown()
