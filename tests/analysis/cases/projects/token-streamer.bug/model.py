def decode(token):
    if token < 0:
        return ""
    return chr(97 + token)


def generate(tokens, streamer):
    try:
        for token in tokens:
            streamer.push(decode(token))
    finally:
        streamer.end()
