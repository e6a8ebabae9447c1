# expect: nothing
import queue
import threading


def stamping(names, badges, prefix):
    def loop():
        for name in iter(names.get, None):
            badges.append(f"{prefix} {name}")

    return loop


def main():
    names, badges = queue.Queue(maxsize=3), []
    desks = {prefix: threading.Thread(target=stamping(names, badges, prefix)) for prefix in ("east", "west")}
    for desk in desks.values():
        desk.start()
    guests = ["Ola", "Pat", "Quin", "Rae", "Sam"]
    for entry in guests + [None] * len(desks):
        names.put(entry)
    for desk in desks.values():
        desk.join()
    assert len(badges) == len(guests)


main()
