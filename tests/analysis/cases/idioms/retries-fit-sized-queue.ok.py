# expect: nothing
import queue
import threading


def attempt(name, tries):
    if tries < 2:
        raise ConnectionError(name)


def work(jobs, done):
    while True:
        name, tries = jobs.get()
        try:
            attempt(name, tries)
            done.append(name)
        except Exception:
            if tries < 5:
                jobs.put((name, tries + 1))
        finally:
            jobs.task_done()


def sync(names):
    jobs, done = queue.Queue(maxsize=len(names)), []  # one slot per job, so a retry always fits
    for name in names:
        jobs.put((name, 0))
    for _ in range(2):
        threading.Thread(target=work, args=(jobs, done), daemon=True).start()
    jobs.join()
    return sorted(done)


assert sync(["a", "b", "c"]) == ["a", "b", "c"]
