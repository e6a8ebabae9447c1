# expect: nothing
import queue
from PySide6.QtCore import QCoreApplication, QThread, QTimer, Signal


class Renderer(QThread):
    rendered = Signal(str)

    def __init__(self):
        super().__init__()
        self.pages = queue.Queue(16)

    def run(self):
        while not self.isInterruptionRequested():
            page = self.pages.get()
            if page is None:
                break
            self.rendered.emit(page)

    def abort(self):
        self.requestInterruption()
        self.pages.put(None)
        self.wait()


app = QCoreApplication([])
renderer = Renderer()
renderer.start()
renderer.pages.put("cover")
app.aboutToQuit.connect(renderer.abort)
QTimer.singleShot(300, app.quit)
app.exec()
