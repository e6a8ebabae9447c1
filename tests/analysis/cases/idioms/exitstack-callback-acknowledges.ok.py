# expect: nothing
import contextlib
import json
import queue
import threading


class Indexer:
    def __init__(self):
        self._docs = queue.Queue(8)
        self.index = []
        threading.Thread(target=self._loop, daemon=True).start()

    def _loop(self):
        while True:
            doc = self._docs.get()
            with contextlib.ExitStack() as cleanup:
                cleanup.callback(self._docs.task_done)
                cleanup.enter_context(contextlib.suppress(Exception))
                if not doc.strip():
                    continue
                self.index.append(json.loads(doc))

    def add_all(self, docs):
        for doc in docs:
            self._docs.put(doc)
        self._docs.join()


indexer = Indexer()
indexer.add_all(["1", " ", "{", "2"])
assert indexer.index == [1, 2]
