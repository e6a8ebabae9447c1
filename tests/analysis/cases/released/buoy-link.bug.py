# expect: self-join
import io
import sys
import threading


class Wire:
    def __init__(self, source, sink, on_word, on_fault):
        self._source = source
        self._sink = sink
        self._on_word = on_word
        self._on_fault = on_fault
        self._halt = threading.Event()
        self._listener = None

    def connect(self):
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self):
        for word in self._source:
            if self._halt.is_set():
                break
            self._on_word(word.strip())

    def transmit(self, word):
        try:
            self._sink.write(word)
        except (OSError, ValueError) as problem:
            self._on_fault(problem)

    def disconnect(self):
        self._halt.set()
        if self._listener:
            self._listener.join()


class Keepalive:
    def __init__(self, station):
        self._station = station

    def handle(self, word):
        if word == "ping":
            self._station.say("pong")


class Station:
    def __init__(self, source, sink):
        self.wire = Wire(source, sink, self._heard, self._broken)
        self._keepalive = Keepalive(self)
        self.offline = threading.Event()

    def say(self, word):
        self.wire.transmit(word)

    def _heard(self, word):
        self._keepalive.handle(word)

    def _broken(self, problem):
        self.wire.disconnect()
        self.offline.set()


def main():
    sink = io.StringIO()
    sink.close()
    station = Station(io.StringIO("swell 2m\nping\n"), sink)
    station.wire.connect()
    if not station.offline.wait(1):
        sys.exit("the station never went offline")


main()
