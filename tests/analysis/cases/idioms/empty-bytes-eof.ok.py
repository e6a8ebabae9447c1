# expect: nothing
import io
import queue
import threading


def read(stream, chunks):
    try:
        while chunk := stream.read(4):
            chunks.put(chunk)
    finally:
        chunks.put(b"")


chunks = queue.Queue(2)
threading.Thread(target=read, args=(io.BytesIO(b"0123456789"), chunks)).start()
data = b""
while True:
    chunk = chunks.get()
    if not chunk:
        break
    data += chunk
assert len(data) == 10
