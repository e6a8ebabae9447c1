# expect: nothing
import queue
import threading


class Ledger:
    """Posts readings in batches of up to five."""

    def __init__(self):
        self._inbox = queue.Queue(20)
        self.posted = []
        self.disputed = []
        threading.Thread(target=self._run, daemon=True).start()

    def _next_batch(self):
        batch = [self._inbox.get()]
        # No other thread takes from the inbox.
        for _ in range(min(4, self._inbox.qsize())):
            batch.append(self._inbox.get_nowait())
        return batch

    def _run(self):
        for batch in iter(self._next_batch, None):
            try:
                self.posted += [int(text) for text in batch]
            except Exception:
                self.disputed += batch
            finally:
                for _ in batch:
                    self._inbox.task_done()

    def record(self, text):
        self._inbox.put(text)

    def flush(self):
        self._inbox.join()


ledger = Ledger()
for reading in [*map(str, range(100, 130)), "fogged dial"]:
    ledger.record(reading)
ledger.flush()
assert len(ledger.posted) + len(ledger.disputed) == 31
assert "fogged dial" in ledger.disputed
