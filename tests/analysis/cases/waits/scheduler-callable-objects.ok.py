# expect: nothing
import asyncio
import threading


class Cleanup:
    def __init__(self, log):
        self.log = log

    def __call__(self):
        self.log.append("cleanup")


class Scheduler:
    def __init__(self):
        self.log = []
        self._actions = {"backup": self._backup}

    def _backup(self):
        self.log.append("backup")

    def _action(self, name):
        return self._actions[name]

    async def _sync(self):
        self.log.append("sync")

    def run(self):
        threads = [
            threading.Thread(target=Cleanup(self.log)),
            threading.Thread(target=self._action("backup")),
            threading.Thread(target=getattr(self, "_backup")),
            threading.Thread(target=asyncio.run, args=(self._sync(),)),
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()


scheduler = Scheduler()
scheduler.run()
assert len(scheduler.log) == 4
