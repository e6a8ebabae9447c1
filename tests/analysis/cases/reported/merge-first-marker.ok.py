# expect: nothing
import queue
import threading
import time

END = object()


def read_shard(rows, delay, out):
    try:
        for row in rows:
            time.sleep(delay)
            out.put(row)
    finally:
        out.put(END)


def interleave(shards):
    out = queue.Queue(16)
    for rows, delay in shards:
        threading.Thread(target=read_shard, args=(rows, delay, out), daemon=True).start()
    finished = 0
    while True:
        row = out.get()
        if row is END:
            finished += 1
            if finished == len(shards):
                return
            continue
        yield row


def main():
    rows = list(interleave([([1, 2], 0), ([3, 4], 0.1)]))
    assert sorted(rows) == [1, 2, 3, 4], rows


main()
