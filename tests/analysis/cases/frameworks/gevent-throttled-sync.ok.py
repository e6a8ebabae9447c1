# expect: nothing
from gevent import joinall, queue, sleep, spawn


class AccountSync:
    def __init__(self):
        self.todo = queue.Queue(maxsize=10)
        self.synced = []

    def _throttle(self):
        sleep(0.01)

    def _work(self):
        while not self.todo.empty():
            account = self.todo.get()
            self._throttle()
            self.synced.append(account)

    def run(self):
        for account in range(5):
            self.todo.put(account)
        joinall([spawn(self._work) for _ in range(3)], raise_error=True)


sync = AccountSync()
sync.run()
assert len(sync.synced) == 5
