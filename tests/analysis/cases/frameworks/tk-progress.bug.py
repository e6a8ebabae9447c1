# expect: unhandled-empty-or-full
import queue
import threading
import time
import tkinter as tk


class CopyDialog(tk.Tk):
    def __init__(self):
        super().__init__()
        self.updates = queue.Queue(20)
        threading.Thread(target=self._copy, daemon=True).start()
        self.after(50, self._poll)

    def _copy(self):
        for percent in (25, 50, 75, 100):
            time.sleep(0.5)
            self.updates.put(percent)

    def _poll(self):
        percent = self.updates.get_nowait()
        self.title(f"{percent}%")
        if percent == 100:
            self.destroy()
        else:
            self.after(50, self._poll)


CopyDialog().mainloop()
