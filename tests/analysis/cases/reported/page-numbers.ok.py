# expect: nothing
import queue
import threading


def ocr(pages, text):
    while True:
        page = pages.get()
        if page is None:
            break
        text[page] = "page %d" % page


def read_document(count):
    pages, text = queue.Queue(count + 1), {}
    worker = threading.Thread(target=ocr, args=(pages, text))
    worker.start()
    for page in range(count):
        pages.put(page)
    pages.put(None)
    worker.join()
    return text


assert len(read_document(4)) == 4
