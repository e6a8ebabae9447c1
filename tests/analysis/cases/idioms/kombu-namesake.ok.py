# expect: nothing
class Queue:
    def __init__(self, name, routing_key=""):
        self.name = name
        self.messages = []

    def get(self, no_ack=None):
        return self.messages.pop() if self.messages else None

    def put(self, message):
        self.messages.append(message)

    def empty(self):
        self.messages.clear()

    def __len__(self):
        return len(self.messages)


q = Queue("celery")
q.put("task")
while len(q):
    print(q.get(True))


q.empty()
