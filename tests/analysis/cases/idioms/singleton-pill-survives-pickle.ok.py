# expect: nothing
import multiprocessing


class _End:
    def __reduce__(self):
        return "END"


END = _End()


def count(inbox, tally):
    while inbox.get() is not END:
        with tally.get_lock():
            tally.value += 1


if __name__ == "__main__":
    inbox, tally = multiprocessing.Queue(8), multiprocessing.Value("i", 0)
    procs = [multiprocessing.Process(target=count, args=(inbox, tally)) for _ in range(2)]
    for p in procs:
        p.start()
    for item in (0, None, "", 3):
        inbox.put(item)
    for p in procs:
        inbox.put(END)
    for p in procs:
        p.join()
    assert tally.value == 4
