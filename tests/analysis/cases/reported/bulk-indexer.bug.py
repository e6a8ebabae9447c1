# expect: missing-task-done
import queue
import threading


class Indexer:
    BATCH = 4

    def __init__(self):
        self.docs = queue.Queue(64)
        self.batches = []

    def _next_batch(self):
        batch = [self.docs.get()]
        while len(batch) < self.BATCH:
            try:
                batch.append(self.docs.get(timeout=0.05))
            except queue.Empty:
                break
        return batch

    def serve(self):
        while True:
            batch = self._next_batch()
            try:
                self.batches.append(batch)
            finally:
                self.docs.task_done()


indexer = Indexer()
threading.Thread(target=indexer.serve, daemon=True).start()
for n in range(10):
    indexer.docs.put({"id": n})
indexer.docs.join()
