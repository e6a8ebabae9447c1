# expect: nothing
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field


@dataclass
class Wallet:
    number: int
    balance: int = 100
    lock: object = field(default_factory=threading.Lock)


def transfer(source, target, amount):
    first, second = sorted((source, target), key=lambda wallet: wallet.number)
    with first.lock:
        with second.lock:
            source.balance -= amount
            target.balance += amount


def main():
    home, travel = Wallet(1), Wallet(2)
    with ThreadPoolExecutor(4) as pool:
        moves = []
        for _ in range(25):
            moves.append(pool.submit(transfer, home, travel, 2))
            moves.append(pool.submit(transfer, travel, home, 2))
    for move in moves:
        move.result()
    assert home.balance == travel.balance == 100


main()
