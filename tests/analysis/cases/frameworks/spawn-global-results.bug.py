# expect: thread-queue-across-processes
import multiprocessing

CONTEXT = multiprocessing.get_context("spawn")
RESULTS = CONTEXT.Queue(8)


def count_words(text):
    RESULTS.put(len(text.split()))


class WordCounter:
    def __init__(self, text):
        self.child = CONTEXT.Process(target=count_words, args=(text,))

    def result(self):
        self.child.start()
        try:
            return RESULTS.get(timeout=2)
        finally:
            self.child.join()


if __name__ == "__main__":
    counter = WordCounter("one two three")
    assert counter.result() == 3
