# expect: nothing
import tempfile
from pathlib import Path
from queue import Queue
from threading import Thread


def _clerk(district, inbox, folder, mishaps):
    try:
        heading = (folder / "heading.txt").read_text()
    except Exception as mishap:
        mishaps.put(mishap)
        while True:
            unread = inbox.get()
            inbox.task_done()
            if unread is None:
                break
        return
    while True:
        line = inbox.get()
        if line is None:
            inbox.task_done()
            break
        try:
            with open(folder / district, "a") as sheet:
                sheet.write(f"{heading} {line}\n")
        except Exception as mishap:
            mishaps.put(mishap)
            while True:
                unread = inbox.get()
                inbox.task_done()
                if unread is None:
                    break
            break
        finally:
            inbox.task_done()


def _seat_clerks(districts, folder, clerk, depth):
    inboxes = {district: Queue(depth) for district in districts}
    mishaps = Queue()
    staff = []
    for district, inbox in inboxes.items():
        member = Thread(target=clerk, args=(district, inbox, folder, mishaps))
        member.start()
        staff.append(member)
    return staff, inboxes, mishaps


def _send_home(staff, inboxes):
    for inbox in inboxes.values():
        inbox.put(None)
    for inbox in inboxes.values():
        inbox.join()
    for member in staff:
        member.join()


def record(districts, households, folder):
    staff, inboxes, mishaps = _seat_clerks(districts, folder, _clerk, 2)
    mishap = None
    try:
        for household in households:
            for district in districts:
                inboxes[district].put(household)
            if not mishaps.empty():
                mishap = mishaps.get()
                break
    finally:
        _send_home(staff, inboxes)
    if mishap is not None:
        raise mishap


if __name__ == "__main__":
    try:
        record(("east", "west"), range(20), Path(tempfile.gettempdir()) / "unmounted-census")
    except OSError as problem:
        print("cannot record:", problem)
