from dataclasses import dataclass


@dataclass(frozen=True)
class Job:
    name: str
    rank: int
