# expect: nothing
import json
import queue


class DecoderPool:
    def __init__(self, size):
        self._free = queue.Queue(size)
        for _ in range(size):
            self._free.put(json.JSONDecoder())

    def checkout(self):
        decoder = self._free.get()
        return decoder

    def checkin(self, decoder):
        self._free.put(decoder)

    def discard(self):
        self._free.put(json.JSONDecoder())


def decode(pool, text):
    decoder = pool.checkout()
    try:
        value = decoder.decode(text)
    except BaseException:
        pool.discard()
        raise
    else:
        pool.checkin(decoder)
        return value


pool = DecoderPool(1)
for text in ["{", "[", "[1]"]:
    try:
        print(decode(pool, text))
    except ValueError:
        print("skipped")
