import multiprocessing


class Indexer:
    def __init__(self, shard, size):
        self.shard = shard
        self.size = size

    def build(self):
        return {f"shard{self.shard}-term{n}": [n, n + 1] for n in range(self.size)}

    def run(self, results):
        results.put(self.build())  # cause


class Coordinator:
    def __init__(self):
        self.results = multiprocessing.Queue()
        self.children = []

    def launch(self, indexer):
        child = multiprocessing.Process(
            target=indexer.run, args=(self.results,), name=f"shard-{indexer.shard}"
        )
        child.start()
        self.children.append(child)

    def wait(self):
        for child in self.children:
            child.join()  # waits

    def merge(self):
        merged = {}
        for _ in self.children:
            merged.update(self.results.get())
        return merged


def main():
    coordinator = Coordinator()
    coordinator.launch(Indexer(0, 10_000))
    coordinator.wait()
    print(len(coordinator.merge()))


if __name__ == "__main__":
    main()
