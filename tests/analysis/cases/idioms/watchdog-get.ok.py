# expect: nothing
import multiprocessing as mp
import queue


def compute(out):
    out.put(bytes(int("300000")))


def wait_for(proc, out):
    while True:
        alive = proc.is_alive()
        try:
            return out.get(timeout=0.1)
        except queue.Empty:
            if not alive:
                raise RuntimeError("worker exited unexpectedly")


if __name__ == "__main__":
    out = mp.Queue()
    proc = mp.Process(target=compute, args=(out,))
    proc.start()
    blob = wait_for(proc, out)
    proc.join()
