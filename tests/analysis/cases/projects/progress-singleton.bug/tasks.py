import channels


def convert(name):
    channels.report(name)
