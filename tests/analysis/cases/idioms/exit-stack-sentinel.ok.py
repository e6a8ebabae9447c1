# expect: nothing
import contextlib
import queue
import threading


def parse(texts, out):
    with contextlib.ExitStack() as stack:
        stack.callback(out.put, None)
        for text in texts:
            out.put(int(text))


out = queue.Queue(4)
thread = threading.Thread(target=parse, args=(["1", "2"], out))
thread.start()
print(list(iter(out.get, None)))
thread.join()
