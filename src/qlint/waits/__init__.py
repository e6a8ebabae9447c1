"""Someone waits with no timeout. Is whoever should release them gone, or waiting too?"""
