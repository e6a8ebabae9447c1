# expect: nothing
import queue
import threading


class DbThread(threading.Thread):
    def __init__(self):
        super().__init__()
        self.daemon = True
        self.reqs = queue.Queue(50)
        self.rows = []
        self.start()

    def run(self):
        while True:
            row, reply = self.reqs.get()
            self.rows.append(row)
            reply.set()

    def execute(self, row):
        reply = threading.Event()
        self.reqs.put((row, reply))
        reply.wait()


class Store:
    def __init__(self):
        self.conn = DbThread()

    def __setitem__(self, key, value):
        self.conn.execute((key, value))


store = Store()
store["a"] = 1
