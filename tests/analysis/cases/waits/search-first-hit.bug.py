# expect: leaked-worker
import queue
import threading


class Index:
    def __init__(self, documents):
        self._documents = documents

    def _scan(self, term, hits):
        try:
            for number, text in enumerate(self._documents):
                if term in text:
                    hits.put((number, text))
        finally:
            hits.put(None)

    def first(self, term, min_length):
        hits = queue.Queue(maxsize=3)
        scanner = threading.Thread(target=self._scan, args=(term, hits))
        scanner.start()
        while (hit := hits.get()) is not None:
            if len(hit[1]) >= min_length:
                return hit[0]
        scanner.join()
        return None


index = Index([f"report {n}" for n in range(200)])
assert index.first("report", 9) == 10
