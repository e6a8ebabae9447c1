# expect: pool-starvation
import time
from concurrent import futures


class Part:
    def __init__(self, name):
        self.name = name


class Assembly:
    def __init__(self, name, pieces):
        self.name = name
        self.pieces = pieces


def make_part(part):
    return part.name


def make_assembly(assembly, shop):
    time.sleep(0.05)
    underway = []
    made = []
    for piece in assembly.pieces:
        if isinstance(piece, Assembly):
            underway.append(shop.submit(make_assembly, piece, shop))
        else:
            underway.append(shop.submit(make_part, piece))
    for job in futures.as_completed(underway):
        made.append(job.result())
    return {assembly.name: made}


def build(assembly, benches):
    with futures.ThreadPoolExecutor(max_workers=benches) as shop:
        return make_assembly(assembly, shop)


def main():
    front = Assembly("front wheel", [Part("rim"), Part("hub")])
    rear = Assembly("rear wheel", [Part("rim"), Part("cassette")])
    print(build(Assembly("bicycle", [front, rear, Part("frame")]), benches=2))


main()
