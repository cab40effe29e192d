"""A five-in-a-row engine.

`start` and `joga` play the one global game, and an `Engine` plays any other. A move is
`(row, col)`, from 0, and white moves first. A refused call raises a `GomokuError` and changes nothing.
Other threads run during a search, and Ctrl-C ends it.
"""

from ._analysis import Analysis, Line, Watch
from ._engine import Engine
from ._errors import (
    BadArgumentError,
    BadHandleError,
    BadSizeError,
    BusyError,
    GameOverError,
    GomokuError,
    InternalError,
    NotStartedError,
    OccupiedError,
    OffBoardError,
    OutOfMemoryError,
)
from ._global import (
    forbidden,
    foul,
    get_option,
    joga,
    last_move,
    outcome,
    release,
    set_option,
    start,
    start_swap2,
    version,
)
from ._network import LAST_MOVE, PREVIOUS_MOVE, Predictions, evaluate
from ._review import Finding, Review
from ._stopper import Stopper
from ._values import Colour, Decision, Foul, Move, Outcome, Rule, Verdict

__version__: str = version()

__all__ = [
    "LAST_MOVE",
    "PREVIOUS_MOVE",
    "Analysis",
    "BadArgumentError",
    "BadHandleError",
    "BadSizeError",
    "BusyError",
    "Colour",
    "Decision",
    "Engine",
    "Finding",
    "Foul",
    "GameOverError",
    "GomokuError",
    "InternalError",
    "Line",
    "Move",
    "NotStartedError",
    "OccupiedError",
    "OffBoardError",
    "OutOfMemoryError",
    "Outcome",
    "Predictions",
    "Review",
    "Rule",
    "Stopper",
    "Verdict",
    "Watch",
    "evaluate",
    "forbidden",
    "foul",
    "get_option",
    "joga",
    "last_move",
    "outcome",
    "release",
    "set_option",
    "start",
    "start_swap2",
    "version",
]
