# expect: nothing
import queue
import threading
import time
from types import SimpleNamespace

app = SimpleNamespace(events=queue.Queue(maxsize=8), frames=0, banner="")


def load_menu():
    time.sleep(0.4)
    app.events.put({"kind": "menu", "text": "Soup of the day"})


def next_event(wait):
    try:
        return app.events.get(timeout=wait)
    except queue.Empty:
        return {"kind": "tick"}


def main():
    loader = threading.Thread(target=load_menu)
    loader.start()
    while not app.banner:
        match next_event(0.02):
            case {"kind": "menu", "text": text}:
                app.banner = text
            case {"kind": "tick"}:
                app.frames += 1
    loader.join()
    print(app.banner)


main()
