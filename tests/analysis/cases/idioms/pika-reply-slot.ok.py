# expect: nothing
import queue
import threading


class Rpc:
    def __init__(self):
        self.requests = queue.Queue(8)
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        while True:
            fn, args, reply = self.requests.get()
            try:
                outcome = True, fn(*args)
            except BaseException as e:
                outcome = False, e
            reply.put_nowait(outcome)

    def call(self, fn, *args):
        reply = queue.Queue(1)
        self.requests.put((fn, args, reply))
        ok, value = reply.get()
        if not ok:
            raise value
        return value


assert Rpc().call(max, 1, 2) == 2
