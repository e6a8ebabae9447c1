# expect: nothing
import threading
import time


class Shared:
    beds = {}
    beds_guard = threading.Lock()
    closing = threading.Event()


class Probes:
    @staticmethod
    def sample():
        return {"basil": 41, "fennel": 37}


class Recorder:
    @staticmethod
    def refresh():
        fresh = Probes.sample()
        with Shared.beds_guard:
            for bed, moisture in fresh.items():
                Shared.beds[bed] = {"moisture": moisture, "at": time.time()}


class Digest:
    @staticmethod
    def rows():
        with Shared.beds_guard:
            blank = not Shared.beds
        if blank:
            Recorder.refresh()
        with Shared.beds_guard:
            if not Shared.beds:
                return []
            return [(bed, row["moisture"]) for bed, row in Shared.beds.items()]


def broadcast():
    print(Digest.rows())
    while not Shared.closing.wait(0.05):
        Recorder.refresh()
        print(Digest.rows())


def main():
    sender = threading.Thread(target=broadcast)
    sender.start()
    time.sleep(0.1)
    Shared.closing.set()
    sender.join()


main()
