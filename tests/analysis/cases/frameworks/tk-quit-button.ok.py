# expect: nothing
from queue import Empty, Queue
from threading import Thread
from tkinter import Listbox, Tk


class SearchWindow:
    def __init__(self):
        self.root = Tk()
        self.listbox = Listbox(self.root)
        self.hits = Queue(maxsize=10)
        self.worker = Thread(target=self._search)

    def _search(self):
        for number in range(500):
            self.hits.put(f"match {number}")

    def start(self):
        self.worker.start()
        self.root.after(10, self._show)

    def _show(self):
        finished = not self.worker.is_alive()
        try:
            while True:
                self.listbox.insert("end", self.hits.get_nowait())
        except Empty:
            pass
        self.root.after(10, self.root.destroy if finished else self._show)


window = SearchWindow()
window.root.protocol("WM_DELETE_WINDOW", window.root.bell)
window.root.after(0, window.start)
window.root.mainloop()
