# expect: worker-lost-after-fork
import json
import multiprocessing
import os
import queue
import tempfile
import threading
import time


class Reporter:
    def __init__(self, path, pause=0.1):
        self.path = path
        self.pause = pause
        self.waiting = queue.Queue()
        self.clerk = threading.Thread(target=self._write_out)
        self.clerk.daemon = False
        self.clerk.start()

    def record(self, passage):
        self.waiting.put(json.dumps(passage))

    def _write_out(self):
        final_round = False
        while not final_round:
            if not threading.main_thread().is_alive():
                final_round = True
            try:
                while not self.waiting.empty():
                    with open(self.path, "a") as target:
                        target.write(self.waiting.get() + "\n")
            except Exception as error:
                print("could not report:", error)
            if not final_round:
                time.sleep(self.pause)


def watch_gate(reporter, gate):
    for person in range(3):
        reporter.record({"gate": gate, "person": person})
    time.sleep(0.4)


def main():
    with tempfile.NamedTemporaryFile("r") as ledger:
        reporter = Reporter(os.path.abspath(ledger.name))
        time.sleep(0.05)
        context = multiprocessing.get_context("fork")
        gate = context.Process(target=watch_gate, args=(reporter, "east"))
        gate.start()
        gate.join()
        written = len(ledger.readlines())
    if written != 3:
        raise SystemExit(f"only {written} of 3 passages were recorded")


if __name__ == "__main__":
    main()
