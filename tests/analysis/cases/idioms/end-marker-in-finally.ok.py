# expect: nothing
"""A per-call stream with one reader; the marker is sent even if the producer fails."""

import queue
import threading

END = object()


def squares():
    stream = queue.Queue(maxsize=2)

    def produce():
        try:
            for number in range(6):
                stream.put(number * number)
        finally:
            stream.put(END)

    producer = threading.Thread(target=produce)
    producer.start()
    collected = []
    while (value := stream.get()) is not END:
        collected.append(value)
    producer.join()
    return collected


assert squares()[-1] == 25
