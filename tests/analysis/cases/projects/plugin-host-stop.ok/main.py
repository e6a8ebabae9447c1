# expect: nothing
import time

from host import Host
from notifier import Notifier

host = Host()
host.add(Notifier()).notify("started")
time.sleep(0.1)
host.close()
