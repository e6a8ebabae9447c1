# expect: too-few-sentinels
"""A gift-wrapping counter that can take on extra staff in a rush."""

import enum
import queue
import threading


class Signal(enum.Enum):
    GO_HOME = enum.auto()


class Counter:
    def __init__(self, staff=2):
        self.staff = staff
        self.wrapped = []
        self._gifts = queue.Queue(maxsize=50)
        self._wrappers = []

    def __enter__(self):
        for _ in range(self.staff):
            self._hire()
        return self

    def __exit__(self, *exc_info):
        self._send_home()
        for wrapper in self._wrappers:
            wrapper.join()

    def hand_in(self, gift):
        self._gifts.put(gift)

    def call_for_help(self, extra=1):
        for _ in range(extra):
            self._hire()

    def _hire(self):
        wrapper = threading.Thread(target=self._wrap, name=f"wrapper-{len(self._wrappers)}")
        self._wrappers.append(wrapper)
        wrapper.start()

    def _send_home(self):
        for _ in range(self.staff):
            self._gifts.put(Signal.GO_HOME)

    def _wrap(self):
        while (gift := self._gifts.get()) is not Signal.GO_HOME:
            self.wrapped.append(f"{gift} in red paper")


def main():
    with Counter() as counter:
        for gift in ["scarf", "atlas", "teapot"]:
            counter.hand_in(gift)
        counter.call_for_help(extra=2)
        for gift in ["kite", "puzzle", "candle", "socks"]:
            counter.hand_in(gift)
    assert len(counter.wrapped) == 7, counter.wrapped


if __name__ == "__main__":
    main()
