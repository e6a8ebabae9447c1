# expect: join-without-consumer
import time
from queue import Queue
from threading import Event, Thread

RETIRE = object()


class Refresher(Thread):
    on_duty = True

    def __init__(self, errands):
        super().__init__(daemon=True)
        self._errands = errands

    def run(self):
        while self.on_duty:
            errand = self._errands.get()
            if errand is RETIRE:
                self._errands.task_done()
                break
            try:
                errand()
            except Exception as error:
                print("tariff kept stale:", error)
            self._errands.task_done()

    def stand_down(self):
        self.on_duty = False


class RefreshDesk:
    def __init__(self, size=1):
        self._errands = Queue()
        self._crew = []
        for _ in range(size):
            member = Refresher(self._errands)
            member.start()
            self._crew.append(member)

    def schedule(self, errand):
        self._errands.put(errand)

    def until_quiet(self):
        self._errands.join()

    def wind_up(self):
        for member in self._crew:
            member.stand_down()
        for _ in self._crew:
            self._errands.put(RETIRE)
        for member in self._crew:
            member.join()


def main():
    begun = Event()

    def reload_tariff():
        begun.set()
        time.sleep(0.2)

    desk = RefreshDesk()
    desk.schedule(reload_tariff)
    begun.wait(2)
    desk.wind_up()
    desk.until_quiet()


main()
