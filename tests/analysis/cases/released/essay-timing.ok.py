# expect: nothing
import multiprocessing
import queue
import threading
import time


class Essay:
    def __init__(self, text):
        self.text = text

    def __getstate__(self):
        time.sleep(0.1)
        return {"text": self.text}


def mark(essay):
    return len(essay.text.split())


def marker(gate, essays, marks):
    gate.wait()
    for essay in iter(essays.get, None):
        try:
            marks.put(mark(essay))
        except Exception as error:
            marks.put(str(error))


def trial(texts, markers, in_threads):
    if in_threads:
        runner, gate_kind, line_kind = threading.Thread, threading.Barrier, queue.Queue
    else:
        runner = multiprocessing.Process
        gate_kind = multiprocessing.Barrier
        line_kind = multiprocessing.Queue
    gate = gate_kind(markers + 1)
    essays = line_kind(len(texts) + markers)
    marks = line_kind(len(texts) + 1)
    staff = [runner(target=marker, args=(gate, essays, marks)) for _ in range(markers)]
    for member in staff:
        member.start()
    try:
        for text in texts:
            essays.put(Essay(text))
    finally:
        for _ in staff:
            essays.put(None)
        gate.wait()
    results = []
    while len(results) < len(texts):
        try:
            results.append(marks.get(timeout=1.0))
        except queue.Empty:
            if not any(member.is_alive() for member in staff):
                raise RuntimeError("the markers left early")
    for member in staff:
        member.join()
    return results


if __name__ == "__main__":
    print(trial(["on rivers and rain"] * 6, markers=2, in_threads=False))
