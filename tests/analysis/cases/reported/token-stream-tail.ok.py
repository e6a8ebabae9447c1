# expect: nothing
import queue
import threading
import time


class Generation:
    def __init__(self, prompt):
        self.prompt = prompt
        self.tokens = queue.Queue(maxsize=32)
        self.thread = threading.Thread(target=self._generate)

    def _generate(self):
        try:
            for word in self.prompt.split():
                time.sleep(0.05)
                self.tokens.put(word)
        finally:
            self.tokens.put(StopIteration)

    def stream(self):
        self.thread.start()
        yield self.tokens.get()
        while (token := self.tokens.get()) is not StopIteration:
            yield token


def complete(prompt):
    return " ".join(Generation(prompt).stream())


assert complete("once upon a time") == "once upon a time"
