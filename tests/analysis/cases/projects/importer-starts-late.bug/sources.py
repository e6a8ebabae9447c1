def load_into(sink):
    for n in range(100):
        sink.add({"id": n})
