from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Job:
    name: str
    rank: int
