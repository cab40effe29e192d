"""Loads the shared library, and converts what crosses to it."""

import ctypes
import operator
import os
import sys
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_int32, c_uint64
from pathlib import Path
from typing import cast

from ._errors import BY_STATUS, BadArgumentError, GomokuError
from ._values import COLOURS, Decision, Move

MAX_CELLS = 400
CELLS_INTS = 1 + 2 * MAX_CELLS
"""The numbers of a `GomokuCells`: its length, and then each row and column."""

_FILE = {"win32": "gomoku.dll", "darwin": "libgomoku.dylib"}.get(sys.platform, "libgomoku.so")
# A CDLL lets go of the interpreter's lock during each call.
library = ctypes.CDLL(os.environ.get("GOMOKU_LIBRARY") or str(Path(__file__).with_name(_FILE)))
library.gomoku_last_error.restype = library.gomoku_version.restype = c_char_p
library.gomoku_rule_name.restype = c_char_p


def call(name: str, *arguments: object) -> bool:
    """Calls `gomoku_NAME`, and raises its error. Returns false if it had no move to give."""
    status: int = getattr(library, f"gomoku_{name}")(*arguments)
    if status < 0:
        raise BY_STATUS.get(status, GomokuError)(library.gomoku_last_error().decode())
    return status == 0


def call_for_int(name: str, *arguments: object) -> int:
    """Makes a call with one more argument, for a number."""
    number = c_int32()
    call(name, *arguments, byref(number))
    return number.value


def call_for_uint64(name: str, *arguments: object) -> c_uint64:
    """Makes a call with one more argument, for a handle or an option."""
    number = c_uint64()
    call(name, *arguments, byref(number))
    return number


def call_for_move(name: str, *arguments: object) -> Move | None:
    """Makes a call with two more arguments, for a row and a column."""
    row, col = c_int32(), c_int32()
    return (row.value, col.value) if call(name, *arguments, byref(row), byref(col)) else None


def call_for_cells(name: str, *arguments: object) -> tuple[Move, ...]:
    """Makes a call with one more argument, for a `GomokuCells`."""
    numbers = ints(CELLS_INTS)
    call(name, *arguments, numbers)
    return cells_at(numbers, 0)


def call_for_decision(name: str, *arguments: object) -> Decision:
    """Makes a call with one more argument, for a `GomokuDecision`."""
    numbers = ints(1 + CELLS_INTS)
    call(name, *arguments, numbers)
    return Decision(COLOURS[numbers[0] - 1] if numbers[0] else None, cells_at(numbers, 1))


def call_for_bytes(name: str, *arguments: object) -> bytes:
    """Makes a call that writes text, once it has room."""
    room = 0
    while True:
        buffer = ctypes.create_string_buffer(room)
        length = call_for_int(name, *arguments, buffer, room)
        if length < room:
            return buffer.raw[:length]
        room = length + 1


def int32(number: int) -> int:
    """One that is too large stays too large, where ctypes would wrap it round."""
    return max(-(2**31), min(operator.index(number), 2**31 - 1))


def rule_number(rule: str | int) -> int:
    """Gomocup's number for a rule, from its name or from that number."""
    return call_for_int("rule_number", c_string(str(rule)))


def option_value(key: str, value: int | str) -> c_uint64:
    number = rule_number(value) if key == "rule" else operator.index(cast("int", value))
    if not 0 <= number < 2**64:
        raise BadArgumentError(f"{key} cannot be {value}")
    return c_uint64(number)


def c_string(text: str) -> bytes:
    if "\0" in text:
        raise BadArgumentError("a text cannot hold NUL")
    return text.encode()


def ints(count: int) -> "ctypes.Array[c_int32]":
    return (c_int32 * count)()


def cells_at(numbers: "Sequence[int] | ctypes.Array[c_int32]", start: int) -> tuple[Move, ...]:
    """Reads the `GomokuCells` that begins at `start`."""
    flat = numbers[start + 1 : start + 1 + 2 * numbers[start]]
    return tuple(zip(flat[::2], flat[1::2], strict=True))
