# expect: nothing
import queue
import threading
import time

END = object()


def collect(shops):
    offers = queue.Queue(maxsize=100)
    table = []

    def scrape(shop):
        for page in range(3):
            time.sleep(0.08)
            offers.put((shop, page))

    def record():
        while (offer := offers.get()) is not END:
            table.append(offer)

    recorder = threading.Thread(target=record)
    scrapers = [threading.Thread(target=scrape, args=(s,)) for s in shops]
    recorder.start()
    for scraper in scrapers:
        scraper.start()
    for scraper in scrapers:
        scraper.join()
    offers.put(END)
    recorder.join()
    return table


if __name__ == "__main__":
    rows = collect(["north", "south"])
    assert len(rows) == 6, rows
