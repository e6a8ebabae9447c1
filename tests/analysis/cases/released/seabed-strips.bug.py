# expect: dead-process-wait
import json
import multiprocessing
import os
import resource
import tempfile
from itertools import repeat


def smooth_strip(number, folder, cpu_seconds):
    resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
    with open(os.path.join(folder, f"strip{number}.json")) as source:
        strip = json.load(source)
    depth = strip["depth"]
    for _ in range(strip["passes"]):
        depth = (depth + strip["datum"]) / 2
    with open(os.path.join(folder, f"smooth{number}.json"), "w") as target:
        json.dump({"depth": depth}, target)


def survey(folder, settings):
    count = sum(entry.startswith("strip") for entry in os.listdir(folder))
    crew = multiprocessing.Pool(settings["width"])
    crew.starmap(
        smooth_strip,
        zip(range(count), repeat(folder), repeat(settings["cpu_seconds"])),
    )
    crew.close()
    crew.join()


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number, passes in enumerate((10, 20, 10**11)):
            with open(os.path.join(folder, f"strip{number}.json"), "w") as target:
                json.dump({"depth": 41.5, "datum": 40.0, "passes": passes}, target)
        try:
            survey(folder, {"width": 2, "cpu_seconds": 1})
        except RuntimeError as error:
            print("survey failed:", error)


if __name__ == "__main__":
    main()
