# expect: join-before-drain
from multiprocessing import Process, Queue


class Regatta:
    def __init__(self, boats, heats=6):
        self.boats = boats
        self.heats = heats

    def sail_heat(self, heat):
        return [[(a * b + heat) / 7 for a in range(self.boats)] for b in range(self.boats)]

    def marshal(self, draw, scores):
        for heat in iter(draw.get, "END"):
            scores.put(self.sail_heat(heat))

    def hold(self):
        tables = [self.sail_heat(0)]
        marshals = []
        draw = Queue()
        scores = Queue()
        for heat in range(1, self.heats):
            draw.put(heat)
        for _ in range(2):
            marshal = Process(target=self.marshal, args=(draw, scores))
            marshal.start()
            marshals.append(marshal)
            draw.put("END")
        for marshal in marshals:
            marshal.join()
        scores.put("END")
        for table in iter(scores.get, "END"):
            tables.append(table)
        return self.standings(tables)

    def standings(self, tables):
        points = [0.0] * self.boats
        for table in tables:
            for boat, row in enumerate(table):
                points[boat] += sum(row)
        return sorted(range(self.boats), key=points.__getitem__)


if __name__ == "__main__":
    print(Regatta(boats=80).hold()[:3])
