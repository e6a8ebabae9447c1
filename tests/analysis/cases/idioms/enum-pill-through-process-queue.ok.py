# expect: nothing
import enum
import multiprocessing


class Signal(enum.Enum):
    STOP = "stop"


def total(inbox, outbox):
    result = 0
    try:
        while (n := inbox.get()) is not Signal.STOP:
            result += n
    finally:
        outbox.put(result)


if __name__ == "__main__":
    ctx = multiprocessing.get_context("fork")
    inbox, outbox = ctx.Queue(8), ctx.SimpleQueue()
    procs = [ctx.Process(target=total, args=(inbox, outbox)) for _ in range(2)]
    for p in procs:
        p.start()
    for item in [*range(10), *(Signal.STOP for _ in procs)]:
        inbox.put(item)
    answer = sum(outbox.get() for _ in procs)
    for p in procs:
        p.join()
    assert answer == 45
