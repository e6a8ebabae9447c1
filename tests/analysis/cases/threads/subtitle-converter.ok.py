# expect: nothing
import queue
import threading
from functools import partial

CONFIG = {"languages": ["en", "pt"], "threads_per_language": 2}


def convert(jobs, done, label):
    for title in iter(jobs.get, None):
        done.append(f"{title}.vtt by {label}")


def launch(jobs, done):
    crew = []
    for language in CONFIG["languages"]:
        for n in range(CONFIG["threads_per_language"]):
            task = partial(convert, jobs, done, f"{language}-{n}")
            thread = threading.Thread(target=task)
            thread.start()
            crew.append(thread)
    return crew


def main():
    jobs, done = queue.Queue(maxsize=10), []
    crew = launch(jobs, done)
    for episode in range(8):
        jobs.put(f"episode-{episode}")
    for _ in crew:
        jobs.put(None)
    for thread in crew:
        thread.join()
    print(len(done), "converted")


main()
