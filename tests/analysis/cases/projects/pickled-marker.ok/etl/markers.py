import enum


class Marker(enum.Enum):
    END = 0


END = Marker.END
