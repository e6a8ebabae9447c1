# expect: nothing
import logging
import logging.handlers
import queue

records = queue.Queue(1000)
listener = logging.handlers.QueueListener(records, logging.StreamHandler())
log = logging.getLogger("app")
log.addHandler(logging.handlers.QueueHandler(records))
listener.start()
log.warning("hello")
records.join()
listener.stop()
