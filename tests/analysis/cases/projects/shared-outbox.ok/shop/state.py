from .compat import EventQueue

events = EventQueue(maxsize=10)
