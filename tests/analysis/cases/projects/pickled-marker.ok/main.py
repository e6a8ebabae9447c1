# expect: nothing
from etl import load

if __name__ == "__main__":
    load(["ann", "bob"])
