# expect: nothing
import threading


def save(report, text):
    report.path.write_text(text)


def save_all(reports, text):
    savers = [threading.Thread(target=save, args=(report, text)) for report in reports]
    for saver in savers:
        saver.start()
    for saver in savers:
        saver.join()
