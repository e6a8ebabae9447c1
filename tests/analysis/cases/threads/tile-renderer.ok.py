# expect: nothing
import multiprocessing as mp

STOP = "stop"


class Renderer(mp.Process):
    def __init__(self, tiles):
        super().__init__()
        self.tiles = tiles

    def run(self):
        while True:
            tile = self.tiles.get()
            if tile == STOP:
                break
            print("rendered", tile)


def main():
    tiles = mp.Queue(maxsize=32)
    renderers = [Renderer(tiles) for _ in range(2)]
    for renderer in renderers:
        renderer.start()
    for x in range(3):
        tiles.put((x, 0))
    for _ in renderers:
        tiles.put(STOP)
    for renderer in renderers:
        renderer.join()


if __name__ == "__main__":
    main()
