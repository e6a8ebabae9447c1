# expect: nothing
import threading
import time


class Room:
    def __init__(self):
        self._lock = threading.RLock()
        self._members = []

    def add(self, member):
        with self._lock:
            self._members.append(member)

    def remove(self, member):
        with self._lock:
            self._members.remove(member)

    def broadcast(self, text):
        with self._lock:
            time.sleep(0.1)
            members = list(self._members)
        for member in members:
            member.deliver(text)


class Member:
    def __init__(self, room):
        self._lock = threading.RLock()
        self._room = room
        self.inbox = []

    def deliver(self, text):
        with self._lock:
            self.inbox.append(text)

    def leave(self):
        with self._lock:
            time.sleep(0.1)
            self._room.remove(self)


room = Room()
member = Member(room)
room.add(member)
threads = [threading.Thread(target=room.broadcast, args=("hi",)), threading.Thread(target=member.leave)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
