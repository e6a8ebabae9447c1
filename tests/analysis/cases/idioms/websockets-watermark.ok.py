# expect: nothing
import io
import queue
import threading


class Assembler:
    def __init__(self):
        self.frames = queue.SimpleQueue()
        self.resumed = threading.Semaphore(4)

    def put(self, frame):
        self.resumed.acquire()
        self.frames.put(frame)

    def get(self):
        frame = self.frames.get()
        if frame is None:
            raise EOFError("stream ended")
        self.resumed.release()
        return frame

    def recv_events(self, stream):
        try:
            while data := stream.read(2):
                self.put(data)
        finally:
            self.frames.put(None)


a = Assembler()
threading.Thread(target=a.recv_events, args=(io.BytesIO(bytes(40)),)).start()
try:
    while True:
        a.get()
except EOFError:
    pass
