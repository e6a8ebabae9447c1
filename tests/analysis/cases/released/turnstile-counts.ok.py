# expect: nothing
import atexit
import os
import queue
import threading
import time


class Courier(threading.Thread):
    def __init__(self, backlog, deliver):
        super().__init__(daemon=True)
        self._backlog = backlog
        self._deliver = deliver
        self.active = True

    def _gather(self):
        bundle = []
        while len(bundle) < 5:
            try:
                bundle.append(self._backlog.get(block=True, timeout=0.05))
            except queue.Empty:
                break
        return bundle

    def run(self):
        while self.active:
            self.send_once()

    def send_once(self):
        bundle = self._gather()
        if not bundle:
            return
        try:
            self._deliver(bundle)
        except Exception as problem:
            print("not delivered:", problem)
        finally:
            for _ in bundle:
                self._backlog.task_done()

    def rest(self):
        self.active = False


class Tally:
    def __init__(self, deliver, couriers=1):
        self._backlog = queue.Queue(1000)
        self._couriers = []
        for _ in range(couriers):
            courier = Courier(self._backlog, deliver)
            courier.start()
            self._couriers.append(courier)
        atexit.register(self.finish)

    def note(self, passage):
        try:
            self._backlog.put(passage, block=False)
        except queue.Full:
            print("backlog is full")

    def settle(self):
        self._backlog.join()

    def dismiss(self):
        for courier in self._couriers:
            courier.rest()
        for courier in self._couriers:
            courier.join()

    def finish(self):
        self.settle()
        self.dismiss()


stored = []


def store(bundle):
    time.sleep(0.03)
    stored.extend(bundle)


if __name__ == "__main__":
    atexit.register(lambda: os._exit(0 if len(stored) == 60 else 1))
    tally = Tally(store)
    for number in range(60):
        tally.note({"gate": number})
