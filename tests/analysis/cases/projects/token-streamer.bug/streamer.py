import queue


class Streamer:
    def __init__(self):
        self._tokens = queue.Queue(16)

    def push(self, text):
        self._tokens.put(text)

    def end(self):
        self._tokens.put(None)

    def __iter__(self):
        return self

    def __next__(self):
        token = self._tokens.get()
        if not token:
            raise StopIteration
        return token
