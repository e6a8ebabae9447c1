from queue import Queue

progress = Queue(100)


def report(name):
    progress.put(name)
