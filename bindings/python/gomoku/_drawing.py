"""The board as a picture, for notebooks."""

from collections.abc import Sequence

from ._values import Move

_PIXELS_A_CELL = 28
_WHITE, _BLACK = "#faf8f2", "#24262b"


def svg(
    cells: Sequence[Sequence[int]], ringed: Sequence[Move], crossed: Sequence[Move], *, black_first: bool
) -> str:
    """Rows and columns are numbered from 0, as moves are."""
    rows, cols = len(cells), len(cells[0])
    fills = {1: _BLACK, 2: _WHITE} if black_first else {1: _WHITE, 2: _BLACK}
    width, height = cols + 1, rows + 1
    grid = [f"M0 {row}H{cols - 1}" for row in range(rows)]
    grid += [f"M{col} 0V{rows - 1}" for col in range(cols)]
    shapes = [
        f'<rect x="-1.3" y="-1.3" width="{width}" height="{height}" rx=".3" fill="#e6c183"/>',
        f'<path d="{"".join(grid)}" stroke="#6f5424" stroke-width=".03"/>',
        *(f'<text x="-.85" y="{row + 0.15}">{row}</text>' for row in range(rows)),
        *(f'<text x="{col}" y="-.7">{col}</text>' for col in range(cols)),
        *(
            _circle((row, col), f'fill="{fills[code]}" stroke="#555" stroke-width=".03"')
            for row, codes in enumerate(cells)
            for col, code in enumerate(codes)
            if code
        ),
        *(_circle(cell, 'fill="none" stroke="#1f78c1" stroke-width=".11"') for cell in ringed),
        *map(_cross, crossed),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.3 -1.3 {width} {height}" '
        f'width="{width * _PIXELS_A_CELL}" height="{height * _PIXELS_A_CELL}" '
        'font-family="sans-serif" font-size=".42" text-anchor="middle" fill="#4f3a14">'
        f"{''.join(shapes)}</svg>"
    )


def _circle(cell: Move, paint: str) -> str:
    return f'<circle cx="{cell[1]}" cy="{cell[0]}" r=".45" {paint}/>'


def _cross(cell: Move) -> str:
    path = f"M{cell[1]} {cell[0]}m-.22 -.22l.44 .44m0 -.44l-.44 .44"
    return f'<path class="forbidden" d="{path}" stroke="#b01c0e" stroke-width=".11"/>'
