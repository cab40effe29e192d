"""The course's two calls, and the one game that they share."""

from collections.abc import Iterable
from ctypes import c_int32, c_uint64

from ._library import (
    c_string,
    call,
    call_for_cells,
    call_for_decision,
    call_for_int,
    call_for_move,
    call_for_uint64,
    int32,
    library,
    option_value,
)
from ._stopper import Stopper, interruptibly
from ._values import FOULS, OUTCOMES, Decision, Foul, Move, Outcome


def start(rows: int, cols: int, inicia: int, *, until: Stopper | None = None) -> Move | None:
    """Begins the global game on a board with sides from 5 to 19.

    With `inicia` 1 the engine is white, and its opening move is returned. With 0 it is black.
    The game is freestyle unless the option `rule` has been set.
    """
    arguments = [int32(number) for number in (rows, cols, inicia)]
    interruptibly(lambda stopper: call("start_until", stopper, *arguments), until)
    return last_move() if inicia else None


def start_swap2(
    rows: int, cols: int, moves: Iterable[Move] = (), *, until: Stopper | None = None
) -> Decision:
    """Begins the global game with the `moves` of Swap2 so far, and decides as `Engine.swap2` does.

    If the choice is left to the opponent, give `joga` its move if it takes black, or (-1, -1) if it
    takes white. If it places two stones, call this with all five.
    """
    numbers = [int32(number) for row, col in moves for number in (row, col)]
    arguments = int32(rows), int32(cols), (c_int32 * len(numbers))(*numbers), len(numbers) // 2

    def decide(stopper: c_uint64) -> Decision:
        return call_for_decision("start_swap2", stopper, *arguments)

    return interruptibly(decide, until)


def joga(row: int, col: int, *, until: Stopper | None = None) -> Move | None:
    """Takes the opponent's move. Returns the reply, or `None` if that move ended the game.

    One that is interrupted has still played its reply, which `last_move` gives.
    """
    move = int32(row), int32(col)
    return interruptibly(lambda stopper: call_for_move("joga_until", stopper, *move), until)


def last_move() -> Move | None:
    """The engine's last move in the global game, or `None` before its first."""
    return call_for_move("last_move")


def outcome() -> Outcome:
    """How the global game stands."""
    return OUTCOMES[call_for_int("outcome")]


def forbidden() -> tuple[Move, ...]:
    """White's forbidden points in the global game. Only renju has any, and a move on one loses."""
    return call_for_cells("forbidden")


def foul() -> Foul | None:
    """The foul that ended the global game."""
    return FOULS[call_for_int("foul")]


def set_option(key: str, value: int | str) -> None:
    """Sets one of the options of `Engine` for the global game, and for those that follow."""
    call("set_option", c_string(key), option_value(key, value))


def get_option(key: str) -> int:
    """Reads an option of the global game."""
    return call_for_uint64("get_option", c_string(key)).value


def release() -> None:
    """Ends the global game, releases its memory and forgets its options."""
    call("release")


def version() -> str:
    """The library's version, such as "1.2.3"."""
    return str(library.gomoku_version().decode())
