"""Any number of independent games."""

import contextlib
import ctypes
import gc
import weakref
from collections.abc import Callable, Iterable
from ctypes import byref, c_int32, c_uint64
from itertools import chain
from typing import NoReturn, cast

from ._analysis import Analysis, Watch, call_for_analysis
from ._drawing import svg
from ._errors import BadArgumentError, BadHandleError
from ._library import (
    MAX_CELLS,
    c_string,
    call,
    call_for_bytes,
    call_for_cells,
    call_for_decision,
    call_for_int,
    call_for_move,
    call_for_uint64,
    int32,
    library,
    option_value,
)
from ._review import Review, review_of
from ._stopper import Stopper, interruptibly
from ._values import COLOURS, FOULS, OUTCOMES, Colour, Decision, Foul, Move, Outcome, Rule

_DIAGRAM_BYTES = 2048


def _collect_dropped_engines() -> None:
    """The collector cannot see the tables of engines in cycles, so the library says when to run it."""
    if library.gomoku_collection_due():
        gc.collect()


def _free(handle: c_uint64) -> None:
    with contextlib.suppress(BadHandleError):
        call("engine_free", handle)


class Engine:
    """A game on a board with sides from 5 to 20.

    The options are `time_ms`, `reserve_ms`, `threads`, `hash_mb`, `seed`, `node_limit`, `level`,
    `book`, `ponder`, `black_first` and `rule`, which takes a `Rule` or its name. While one thread
    waits for a search, others may only stop it or close it.
    """

    def __init__(self, rows: int, cols: int, **options: int | str) -> None:
        _collect_dropped_engines()
        self._handle = call_for_uint64("engine_create", int32(rows), int32(cols))
        self._free = weakref.finalize(self, _free, self._handle)
        # The program's own exit handlers may still want the game.
        self._free.atexit = False  # type: ignore[misc]
        for key, value in options.items():
            self.set_option(key, value)

    def close(self) -> None:
        """Frees the engine, after stopping its search. Closing it again does nothing."""
        self._free()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("an Engine cannot be copied or pickled: pass write_game() to read_game()")

    def set_option(self, key: str, value: int | str) -> None:
        """Sets an option, for the searches that follow. A game that has stones keeps its rule."""
        call("engine_set_option", self._handle, c_string(key), option_value(key, value))

    def get_option(self, key: str) -> int:
        """Reads an option. "seed" is the one in use, set or drawn, and "rule" is Gomocup's number."""
        return call_for_uint64("engine_get_option", self._handle, c_string(key)).value

    # Playing

    def restart(self, rows: int, cols: int) -> None:
        """Begins a new game on an empty board, with the same options."""
        call("engine_restart", self._handle, int32(rows), int32(cols))

    def set_position(self, white: Iterable[Move], black: Iterable[Move], to_move: str) -> None:
        """Replaces the position. These stones cannot be undone."""
        if to_move not in COLOURS:
            raise BadArgumentError(f"{to_move!r} is not a colour: write white or black")
        stones = [
            (*map(int32, (row, col)), code)
            for code, cells in enumerate((white, black), 1)
            for row, col in cells
        ]
        numbers = (c_int32 * (3 * len(stones)))(*chain.from_iterable(stones))
        mover = COLOURS.index(Colour(to_move)) + 1
        call("engine_set_position", self._handle, numbers, len(stones), mover)

    def play(self, row: int, col: int) -> None:
        """Plays a move for the side to move. One on a forbidden point is played, and loses."""
        call("engine_play", self._handle, int32(row), int32(col))

    def play_best(self, *, until: Stopper | None = None) -> Move:
        """Finds a move for the side to move, plays it, and returns it. A forced one comes at once."""
        _collect_dropped_engines()
        name = "engine_play_best_until"
        return cast("Move", interruptibly(lambda own: call_for_move(name, self._handle, own), until))

    def swap2(self, *, until: Stopper | None = None) -> Decision:
        """Makes the decision of Swap2 that is due after 0, 3 or 5 moves, and plays its stones.

        The opponent's stones are ordinary moves, for `play`.
        """
        _collect_dropped_engines()
        return interruptibly(lambda own: call_for_decision("engine_swap2", self._handle, own), until)

    def undo(self) -> None:
        """Takes back the last move."""
        call("engine_undo", self._handle)

    # Analysing

    def search(self, lines: int = 1, *, until: Stopper | None = None) -> Analysis:
        """Finds the best `lines` moves for the side to move, without playing."""
        _collect_dropped_engines()

        def search(stopper: c_uint64) -> Analysis | None:
            return call_for_analysis("engine_search_lines", lines, self._handle, stopper)

        return cast("Analysis", interruptibly(search, until))

    def start_search(self, lines: int = 1, *, endless: bool = False) -> Watch:
        """Begins `search` in the background. A call that changes or searches this engine ends it.

        An endless one runs at full strength until it is stopped, or has no more to learn.
        """
        _collect_dropped_engines()
        handle = call_for_uint64("engine_start_search", self._handle, int32(lines), bool(endless))
        return Watch(self, handle, lines)

    def stop(self) -> None:
        """Ends a running search, but no review. It misses one about to begin; a `Stopper` does not."""
        call("engine_stop", self._handle)

    def review(
        self, progress: Callable[[float], object] | None = None, *, until: Stopper | None = None
    ) -> Review | None:
        """Finds what went wrong in the game, or returns `None` if it is stopped.

        Each position gets this engine's time or nodes. `progress` is called on this thread, with the
        share that is done.
        """
        return review_of(self._handle, progress, until)

    # The game as data

    def size(self) -> tuple[int, int]:
        """The board's rows and columns."""
        return self._cells()[0]

    def outcome(self) -> Outcome:
        """How the game stands."""
        return OUTCOMES[call_for_int("engine_outcome", self._handle)]

    def rule(self) -> Rule:
        """The rule of the game on the board: its file's, or else the option's when it began."""
        return Rule(library.gomoku_rule_name(call_for_int("engine_rule", self._handle)).decode())

    def forbidden(self) -> tuple[Move, ...]:
        """White's forbidden points, whoever is to move. Only renju has any."""
        return call_for_cells("engine_forbidden", self._handle)

    def foul_at(self, row: int, col: int) -> Foul | None:
        """The foul that white's move on a cell would be."""
        return FOULS[call_for_int("engine_foul_at", self._handle, int32(row), int32(col))]

    def foul(self) -> Foul | None:
        """The foul that ended the game."""
        return FOULS[call_for_int("engine_foul", self._handle)]

    def to_move(self) -> Colour:
        """The side to move."""
        return COLOURS[call_for_int("engine_to_move", self._handle) - 1]

    def stone(self, row: int, col: int) -> Colour | None:
        """The colour of the stone on a cell."""
        code = call_for_int("engine_stone", self._handle, int32(row), int32(col))
        return COLOURS[code - 1] if code else None

    def moves(self) -> tuple[Move, ...]:
        """The moves played, in order, without the stones that were set up."""
        return call_for_cells("engine_moves", self._handle)

    def winning_line(self) -> tuple[Move, ...]:
        """The stones that won the game, from one end of their line to the other, or none."""
        return call_for_cells("engine_winning_line", self._handle)

    def board(self) -> memoryview:
        """A copy of the whole board: 0 is empty, 1 white and 2 black.

        Read it by `[row, col]`, by `tolist()`, or with `numpy.asarray`.
        """
        size, cells = self._cells()
        return memoryview(cells).cast("b", size)

    def diagram(self) -> str:
        """The board and its forbidden points as lines of text, for people to read."""
        text = ctypes.create_string_buffer(_DIAGRAM_BYTES)
        call("engine_diagram", self._handle, text, _DIAGRAM_BYTES)
        return text.value.decode()

    __str__ = diagram

    def _repr_svg_(self) -> str:
        cells = cast("list[list[int]]", self.board().tolist())
        ringed = self.winning_line() or self.moves()[-1:]
        return svg(cells, ringed, self.forbidden(), black_first=bool(self.get_option("black_first")))

    def _cells(self, *, marked: bool = False) -> tuple[tuple[int, int], bytearray]:
        rows, cols, cells = c_int32(), c_int32(), ctypes.create_string_buffer(MAX_CELLS)
        call("engine_board", self._handle, byref(rows), byref(cols), cells)
        if marked:
            call("engine_marked_board", self._handle, cells)
        return (rows.value, cols.value), bytearray(cells.raw[: rows.value * cols.value])

    # Files

    def read_game(self, file: bytes | str, size: tuple[int, int] = (0, 0)) -> int:
        """Reads psq, rec, SGF, PlayOK, RenLib, RenjuNet or moves such as "1. h8 i9".

        It returns the number of games, and puts the first on the board. `size` and the option `rule`
        are for a file that states none.
        """
        content = file.encode() if isinstance(file, str) else bytes(memoryview(file))
        rows, cols = map(int32, size)
        return call_for_int("engine_read_game", self._handle, content, int32(len(content)), rows, cols)

    def select_game(self, index: int) -> None:
        """Puts another game of that file on the board. They count from 0."""
        call("engine_select_game", self._handle, int32(index))

    def write_game(self, format: str = "sgf") -> bytes:
        """The game with its notes, as a file in "sgf", "psq", "pos" or "rec"."""
        return call_for_bytes("engine_write_game", self._handle, c_string(format))

    def get_note(self, key: str) -> str:
        """Reads "white", "black", "title", "comment", "ruling" or "warnings"."""
        return call_for_bytes("engine_get_note", self._handle, c_string(key)).decode()

    def set_note(self, key: str, text: str) -> None:
        """Sets one of the notes, but for "warnings"."""
        call("engine_set_note", self._handle, c_string(key), c_string(text))
