# expect: ambiguous-sentinel
import multiprocessing

STOP = object()


class Indexer(multiprocessing.Process):
    def __init__(self, docs):
        super().__init__()
        self.docs = docs
        self.count = 0

    def run(self):
        while True:
            doc = self.docs.get()
            if doc is STOP:
                break
            self.count += 1


def commit(texts):
    docs = multiprocessing.Queue(8)
    indexer = Indexer(docs)
    indexer.start()
    for text in texts:
        docs.put(text)
    docs.put(STOP)
    indexer.join()


if __name__ == "__main__":
    commit(["one", "two"])
