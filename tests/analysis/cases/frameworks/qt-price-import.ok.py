# expect: nothing
from queue import Queue
from PyQt5 import QtCore


class PriceWorker(QtCore.QThread):
    def __init__(self, rows):
        super().__init__()
        self.rows = rows
        self.prices = []

    def run(self):
        while (row := self.rows.get()) is not None:
            try:
                self.prices.append(float(row))
            except Exception as error:
                print("skipped", row, error)
            finally:
                self.rows.task_done()


app = QtCore.QCoreApplication([])
rows = Queue(8)
worker = PriceWorker(rows)
worker.start()
for cell in ("1.50", "n/a", "2.25"):
    rows.put(cell)
rows.join()
rows.put(None)
worker.wait()
assert worker.prices == [1.5, 2.25]
