# expect: nothing
import logging
import queue
import threading


def stage(fn, source, emit):
    while True:
        item = source.get()
        try:
            emit(fn(item))
        except Exception:
            logging.exception("stage")
        finally:
            source.task_done()


def run(items, functions):
    results = []
    links = [queue.Queue(3) for _ in functions]
    sinks = [link.put for link in links[1:]] + [results.append]
    for fn, link, sink in zip(functions, links, sinks):
        threading.Thread(target=stage, args=(fn, link, sink), daemon=True).start()
    for item in items:
        links[0].put(item)
    for link in links:
        link.join()
    return results


assert run([" 1", "2 "], [str.strip, int, abs]) == [1, 2]
