# expect: join-without-consumer
from argparse import ArgumentParser
from queue import Queue
from threading import Thread

albums = Queue()
photos = Queue()
CATALOGUE = {"spring": ["a.jpg", "b.jpg"], "autumn": ["c.jpg"]}


def list_album(name):
    for photo in CATALOGUE[name]:
        photos.put(name + "/" + photo)


def lister():
    while True:
        name = albums.get()
        try:
            list_album(name)
        except Exception as error:
            print("cannot list", name, error)
        albums.task_done()


def copier():
    while True:
        photo = photos.get()
        try:
            print("copied", photo)
        except Exception as error:
            print("cannot copy", photo, error)
        photos.task_done()


def main():
    parser = ArgumentParser()
    parser.add_argument("--hands", type=int, default=1)
    options = parser.parse_args()
    for _ in range(0, options.hands):
        hand = Thread(target=lister)
        hand.daemon = True
        hand.start()
    for _ in range(1, options.hands):
        hand = Thread(target=copier)
        hand.daemon = True
        hand.start()
    for name in CATALOGUE:
        albums.put(name)
    albums.join()
    photos.join()


if __name__ == "__main__":
    main()
