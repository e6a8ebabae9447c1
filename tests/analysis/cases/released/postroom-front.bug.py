# expect: lock-self-deadlock
import dataclasses
import functools
import logging
from threading import Lock

notices = logging.getLogger("postroom")


class Courier:
    def __init__(self, path):
        self.path = path
        self.bag = []

    def pigeonhole(self, department):
        return lambda text: self.bag.append(f"{department}: {text}")

    def dispatch(self):
        letters, self.bag = self.bag, []
        try:
            with open(self.path, "a") as target:
                target.write("\n".join(letters))
        except OSError as error:
            notices.error("could not dispatch: %s", error)


@dataclasses.dataclass
class FrontDesk:
    courier: Courier
    departments: set = dataclasses.field(default_factory=set)
    latch: Lock = dataclasses.field(default_factory=Lock)

    def pigeonhole(self, department):
        with self.latch:
            self.departments.add(department)
            return self.courier.pigeonhole(department)

    def __getattr__(self, wanted):
        found = getattr(self.courier, wanted)
        if not callable(found):
            return found

        @functools.wraps(found)
        def forward(*args, **kwargs):
            with self.latch:
                return found(*args, **kwargs)

        return forward


class PostHandler(logging.Handler):
    def __init__(self, desk):
        super().__init__()
        self.desk = desk

    def emit(self, record):
        self.desk.pigeonhole(record.name)(record.getMessage())


def main():
    desk = FrontDesk(Courier("no-such-folder/outgoing.txt"))
    logging.getLogger().addHandler(PostHandler(desk))
    notices.warning("the lift is out of order")
    desk.dispatch()
    print(desk.bag)


if __name__ == "__main__":
    main()
