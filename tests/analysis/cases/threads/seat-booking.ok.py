# expect: nothing
import threading
import time
from types import SimpleNamespace

seats = SimpleNamespace(lock=threading.Lock(), taken={"A1"})
till = SimpleNamespace(lock=threading.Lock(), balance=30)


def charge(amount):
    with till.lock:
        till.balance += amount


def book(seat):
    with seats.lock:
        time.sleep(0.2)
        seats.taken.add(seat)
        charge(30)


def refund(seat):
    with seats.lock, till.lock:
        time.sleep(0.2)
        till.balance -= 30
        seats.taken.discard(seat)


if __name__ == "__main__":
    clerks = [
        threading.Thread(target=book, args=("B4",)),
        threading.Thread(target=refund, args=("A1",)),
    ]
    for clerk in clerks:
        clerk.start()
    for clerk in clerks:
        clerk.join()
    print(seats.taken, till.balance)
