# expect: wait-outside-loop
import threading
from concurrent.futures import ThreadPoolExecutor


class Replies:
    def __init__(self):
        self._arrived = threading.Condition()
        self._by_id = {}

    def deliver(self, call_id, value):
        with self._arrived:
            self._by_id[call_id] = value
            self._arrived.notify_all()

    def _await(self, call_id):
        if call_id not in self._by_id:
            self._arrived.wait()

    def take(self, call_id):
        with self._arrived:
            self._await(call_id)
            return self._by_id.pop(call_id)


class Proxy:
    def __init__(self):
        self.replies = Replies()

    def call(self, call_id):
        threading.Timer(0.05 * call_id, self.replies.deliver, (call_id, "pong")).start()
        return self.replies.take(call_id)


with ThreadPoolExecutor(3) as pool:
    assert list(pool.map(Proxy().call, (1, 2, 3))) == ["pong"] * 3
