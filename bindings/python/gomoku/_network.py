"""The network with no search around it."""

import ctypes
from array import array
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from ._engine import Engine
from ._errors import BadArgumentError
from ._library import call, int32, rule_number

LAST_MOVE = 4
"""Added to a stone of a board, marks it as the last move. Its opponent is then to move."""
PREVIOUS_MOVE = 8
"""Added to a stone, marks it as the move before the last."""

_Size = tuple[int, int]
# A float finds the whole number that it equals. The library judges the marks.
_CODES = {code: code for code in range(32)}


class Predictions(NamedTuple):
    """Views of 32-bit floats. Read them by index, by `tolist()`, or with `numpy.asarray`."""

    values: "memoryview[float]"
    """Each mover's expected result, from -1 to 1."""
    policies: "memoryview[float]"
    """By position, row and column, the probability that a cell is the best move."""


def evaluate(positions: Iterable[Any], *, rule: str | None = None) -> Predictions:
    """Gives the network's value and policy for a batch of positions of one size.

    Each is an `Engine`, or rows of 0 for empty, 1 for white and 2 for black. An `int8` array of shape
    `(count, rows, cols)` is the fastest. With no move marked, the side with fewer stones is to move,
    or else white. With no `rule`, it is that of the engines, or else freestyle.
    """
    (rows, cols), cells, rules = _batch(positions)
    if rule is None and len(rules) > 1:
        raise BadArgumentError(f"the positions of a batch must have one rule, not {sorted(rules)}")
    number = rule_number(min(rules, default="freestyle") if rule is None else rule)
    call("evaluate", int32(rows), int32(cols), None, 0, None, None)
    count = len(cells) // (rows * cols)
    values, policies = (ctypes.c_float * count)(), (ctypes.c_float * len(cells))()
    call("evaluate_under", number, rows, cols, cells, int32(count), values, policies)
    if count == 0:
        return Predictions(memoryview(b"").cast("f"), memoryview(b"").cast("f"))
    shape = count, rows, cols
    return Predictions(
        memoryview(values).cast("B").cast("f"), memoryview(policies).cast("B").cast("f", shape)
    )


def _batch(positions: Any) -> tuple[_Size, bytes, set[str]]:
    """The size, the cells, and the rules of the engines among them."""
    if hasattr(positions, "__array_interface__") or isinstance(positions, memoryview):
        view = memoryview(positions)
        if not view.shape or len(view.shape) != 3:
            raise BadArgumentError(f"a batch has the shape (count, rows, cols), not {view.shape}")
        if view.format in ("b", "B"):
            return (view.shape[1], view.shape[2]), view.tobytes(), set()
        positions = view.tolist()
    positions = list(positions)
    rules = {str(position.rule()) for position in positions if isinstance(position, Engine)}
    boards = [_board(position) for position in positions]
    sizes = {size for size, _ in boards} or {(5, 5)}
    if len(sizes) > 1:
        raise BadArgumentError(f"the positions of a batch must have one size, not {sorted(sizes)}")
    return sizes.pop(), b"".join(cells for _, cells in boards), rules


def _board(position: Any) -> "tuple[_Size, bytearray | array[int]]":
    if isinstance(position, Engine):
        return position._cells(marked=True)
    rows = position.tolist() if hasattr(position, "tolist") else position
    widths = {len(row) for row in rows}
    if len(widths) != 1:
        raise BadArgumentError("a board is rows of one length")
    try:
        return (len(rows), widths.pop()), array("b", [_CODES[cell] for cell in chain.from_iterable(rows)])
    except (KeyError, TypeError) as error:
        raise BadArgumentError(f"a cell is 0, 1 or 2, not {error}") from None
