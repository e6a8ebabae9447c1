# expect: nothing
import threading
import time


class Reply:
    def __init__(self):
        self._on_loss = []

    def when_lost(self, action):
        self._on_loss.append(action)

    def lose(self, reason):
        for action in self._on_loss:
            action(reason)


class Radio:
    def __init__(self):
        self._air = threading.RLock()
        self._unanswered = []

    def hail(self):
        reply = Reply()
        self._unanswered.append(reply)
        return reply

    def listen(self, seconds):
        with self._air:
            self._scan(seconds)

    def _scan(self, seconds):
        time.sleep(seconds)
        if seconds > 0:
            while self._unanswered:
                self._unanswered.pop().lose("no answer")


class Convoy:
    def __init__(self, radio):
        self._radio = radio
        self._roll = threading.Condition()
        self.moving = True
        self.missed = 0


class Beacon(threading.Thread):
    def __init__(self, convoy):
        super().__init__(daemon=True)
        self.convoy = convoy

    def run(self):
        for _ in range(5):
            self._beat()
            time.sleep(0.15)

    def _beat(self):
        with self.convoy._radio._air, self.convoy._roll:
            if self.convoy.moving:
                self.convoy._radio.listen(0)
        with self.convoy._roll:
            if not self.convoy.moving:
                return
            self.convoy._radio.hail().when_lost(self._missed)

    def _missed(self, reason):
        with self.convoy._roll:
            self.convoy.missed += 1
            self.convoy._roll.notify()


def main():
    radio = Radio()
    convoy = Convoy(radio)
    beacon = Beacon(convoy)
    beacon.start()
    time.sleep(0.08)
    radio.listen(0.4)
    beacon.join()
    print("missed", convoy.missed)


if __name__ == "__main__":
    main()
