import multiprocessing

from .markers import END
from .sink import write


def load(names):
    rows = multiprocessing.Queue(8)
    sink = multiprocessing.Process(target=write, args=(rows,))
    sink.start()
    for name in names:
        rows.put(name)
    rows.put(END)
    sink.join()
