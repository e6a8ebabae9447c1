# expect: nothing
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


@contextmanager
def crew_for(settings):
    with ThreadPoolExecutor(max_workers=settings["hands"]) as crew:
        yield crew


class Layer:
    def __init__(self, name):
        self.name = name

    def draw(self, region):
        return f"{self.name} of {region}"


class Sheet:
    def __init__(self, layers):
        self.layers = layers

    def draw(self, region, settings):
        with crew_for(settings) as crew:
            jobs = [crew.submit(layer.draw, region) for layer in self.layers]
            return [job.result() for job in jobs]

    def draw_many(self, regions, settings):
        def one(region):
            return self.draw(region, settings)

        with crew_for(settings) as crew:
            return list(crew.map(one, regions))


def main():
    sheet = Sheet([Layer("rivers"), Layer("roads")])
    settings = {"hands": 1}
    for drawn in sheet.draw_many(["Fife", "Kent", "Powys"], settings):
        print(drawn)


main()
