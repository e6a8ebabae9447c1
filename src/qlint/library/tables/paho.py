"""paho-mqtt, which calls back on whichever thread runs its network loop."""

from qlint.library.rows import CallsBack, Library, each

LIBRARY = Library(
    packages=("paho",),
    methods={
        **each("", "on_message on_connect on_disconnect on_publish on_subscribe", CallsBack("thread")),
        "message_callback_add": CallsBack("thread", 1),
    },
    calls_back_on="thread",
    only_after=("loop_start", "loop_forever"),
    hooks=dict.fromkeys(("on_message", "on_connect", "on_disconnect"), "thread"),
)
