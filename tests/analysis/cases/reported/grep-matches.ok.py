# expect: nothing
import multiprocessing as mp


def grep(lines, needle, hits):
    for number, line in enumerate(lines):
        if needle in line:
            hits.put((number, line))


def search(files, needle):
    manager = mp.Manager()
    hits = manager.Queue()
    procs = {name: mp.Process(target=grep, args=(lines, needle, hits)) for name, lines in files.items()}
    for proc in procs.values():
        proc.start()
    for proc in procs.values():
        proc.join()
    found = []
    while not hits.empty():
        found.append(hits.get())
    return found


if __name__ == "__main__":
    files = {name: ["TODO " + "x" * 2000] * 60 for name in ("a.c", "b.c")}
    assert len(search(files, "TODO")) == 120
