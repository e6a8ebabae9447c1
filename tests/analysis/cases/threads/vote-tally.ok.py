# expect: nothing
import json
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BOXES = [("north", 120), ("south", 80), ("east", 45), ("west", 61)]
guard = threading.Lock()


def certify(count):
    time.sleep(0.1)
    return count


def main(folder):
    totals = {"votes": 0}

    def add_box(box):
        district, count = box
        certified = certify(count)
        with guard:
            totals["votes"] = totals["votes"] + certified
        return district

    with ThreadPoolExecutor(4) as pool:
        counted = list(pool.map(add_box, BOXES))
    Path(folder, "result.json").write_text(json.dumps([counted, totals]))
    assert totals["votes"] == 306, totals


with tempfile.TemporaryDirectory() as scratch:
    main(scratch)
