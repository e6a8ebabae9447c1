# expect: empty-as-done
import multiprocessing as mp
import queue
import time
import zlib


def checksum(name, out):
    time.sleep(0.1)
    out.put((name, zlib.crc32(name.encode())))


def collect(names):
    out = mp.Queue(len(names))
    procs = [mp.Process(target=checksum, args=(n, out)) for n in names]
    for p in procs:
        p.start()
    sums = {}
    while True:
        try:
            name, crc = out.get_nowait()
        except queue.Empty:
            break
        sums[name] = crc
    for p in procs:
        p.join()
    return sums


if __name__ == "__main__":
    assert len(collect(["a.iso", "b.iso", "c.iso"])) == 3
