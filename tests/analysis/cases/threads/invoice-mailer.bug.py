# expect: empty-then-get
import queue
import threading
import time
from dataclasses import dataclass, field


@dataclass
class Campaign:
    outbox: queue.Queue = field(default_factory=lambda: queue.Queue(50))
    sent: list = field(default_factory=list)

    @property
    def has_mail(self):
        return not self.outbox.empty()

    def connect(self):
        time.sleep(0.1)
        return self.sent.append

    def deliver(self):
        while self.has_mail:
            send = self.connect()
            address = self.outbox.get()
            send(f"invoice for {address}")


def main():
    campaign = Campaign()
    for name in ("ana", "bo", "cy", "di"):
        campaign.outbox.put(f"{name}@example.org")
    senders = [threading.Thread(target=campaign.deliver) for _ in range(3)]
    for sender in senders:
        sender.start()
    for sender in senders:
        sender.join()
    print(len(campaign.sent), "sent")


if __name__ == "__main__":
    main()
