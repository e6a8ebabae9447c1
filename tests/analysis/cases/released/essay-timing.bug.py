# expect: empty-as-done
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
    try:
        while not essays.empty():
            essay = essays.get(timeout=1.0)
            marks.put(mark(essay))
    except queue.Empty:
        print("nothing left to mark")


def trial(texts, markers, in_threads):
    if in_threads:
        runner, gate_kind, line_kind = threading.Thread, threading.Barrier, queue.Queue
    else:
        runner = multiprocessing.Process
        gate_kind = multiprocessing.Barrier
        line_kind = multiprocessing.Queue
    gate = gate_kind(markers + 1)
    essays = line_kind()
    marks = line_kind()
    staff = [runner(target=marker, args=(gate, essays, marks)) for _ in range(markers)]
    for member in staff:
        member.start()
    for text in texts:
        essays.put(Essay(text))
    gate.wait()
    results = []
    while len(results) < len(texts):
        results.append(marks.get())
    return results


if __name__ == "__main__":
    print(trial(["on rivers and rain"] * 6, markers=2, in_threads=False))
