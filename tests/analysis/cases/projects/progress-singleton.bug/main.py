# expect: thread-queue-across-processes
import multiprocessing

import display
from tasks import convert

if __name__ == "__main__":
    ctx = multiprocessing.get_context("fork")
    procs = [ctx.Process(target=convert, args=(name,)) for name in ("a", "b")]
    for p in procs:
        p.start()
    assert display.wait_for(len(procs)) == ["a", "b"]
    for p in procs:
        p.join()
