from .core import Scheduler
from .model import Job
