"""The small values. Each enumeration equals its text, and the lists have the C interface's order."""

from enum import Enum
from typing import NamedTuple

Move = tuple[int, int]


class _Word(str, Enum):
    def __str__(self) -> str:
        return str(self.value)


class Colour(_Word):
    """A player. White moves first."""

    WHITE = "white"
    BLACK = "black"


class Outcome(_Word):
    """How a game stands."""

    PLAYING = "playing"
    WHITE_WINS = "white_wins"
    BLACK_WINS = "black_wins"
    DRAW = "draw"


class Verdict(_Word):
    """What a search established for the side to move. Anything but `UNKNOWN` is exact."""

    UNKNOWN = "unknown"
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


class Rule(_Word):
    """A way to play five-in-a-row."""

    FREESTYLE = "freestyle"
    STANDARD = "standard"
    RENJU = "renju"
    CARO = "caro"
    CARO_SIX = "caro-six"


class Foul(_Word):
    """A move that loses the game for white under renju."""

    OVERLINE = "overline"
    DOUBLE_FOUR = "double_four"
    DOUBLE_THREE = "double_three"


class Decision(NamedTuple):
    """What the engine did at its stage of the Swap2 opening."""

    colour: Colour | None
    """The one that it took, which ends the opening; or `None`, if the opponent chooses."""
    moves: tuple[Move, ...]
    """Three to open, two to hand the choice over, its move if it took black, none if it took white."""


COLOURS = list(Colour)
FOULS: list[Foul | None] = [None, *Foul]
OUTCOMES = list(Outcome)
VERDICTS = list(Verdict)
