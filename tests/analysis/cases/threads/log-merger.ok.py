# expect: nothing
import queue
import threading


def merged(*sources):
    lines = queue.Queue(maxsize=2)

    def pump(source):
        try:
            for line in source:
                lines.put(line)
        finally:
            lines.put(None)

    pumps = [threading.Thread(target=pump, args=(s,)) for s in sources]
    for thread in pumps:
        thread.start()
    collected, live = [], len(pumps)
    while live:
        line = lines.get()
        if line is None:
            live -= 1
        else:
            collected.append(line)
    for thread in pumps:
        thread.join()
    return collected


if __name__ == "__main__":
    assert len(merged(["a", "b", "c"], ["", "d"], [])) == 5
