# expect: nothing
from cron import Job, Scheduler

scheduler = Scheduler()
scheduler.add(Job("backup", 5))
scheduler.add(Job("vacuum", 5))
print(list(scheduler.due()))
