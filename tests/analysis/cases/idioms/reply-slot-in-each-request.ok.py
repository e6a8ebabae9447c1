# expect: nothing
import queue
import threading


class Rpc:
    def __init__(self):
        self._requests = queue.Queue(8)
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        while True:
            fn, reply = self._requests.get()
            try:
                reply.put(fn())
            except Exception as e:
                reply.put(e)

    def call(self, fn):
        reply = queue.Queue()
        self._requests.put((fn, reply))
        return reply.get()
