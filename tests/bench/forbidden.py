#!/usr/bin/env python3
"""Compares two Gomocup programs' answers to YXSHOWFORBID on crowded renju boards.

It prints each board on which they differ, and fails if there is one.
"""

import argparse
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

Point = tuple[int, int]
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]
BATCH = 2000


def makes_five(stones: set[Point], point: Point) -> bool:
    for dx, dy in DIRECTIONS:
        length = 1
        for sign in (1, -1):
            x, y = point
            while (x := x + sign * dx, y := y + sign * dy) in stones:
                length += 1
        if length >= 5:
            return True
    return False


def take(points: Iterator[Point], count: int, stones: set[Point]) -> None:
    while len(stones) < count and (point := next(points, None)):
        if not makes_five(stones, point):
            stones.add(point)


def crowded_game(size: int, chance: random.Random) -> list[Point]:
    """The first player's stones crowd into a box, anywhere, with some or all of the second's."""
    width, height = chance.randint(6, size), chance.randint(6, size)
    left, top = chance.randint(0, size - width), chance.randint(0, size - height)
    box = {(left + x, top + y) for x in range(width) for y in range(height)}
    inside = sorted(box)
    outside = [(x, y) for x in range(size) for y in range(size) if (x, y) not in box]
    chance.shuffle(inside)
    chance.shuffle(outside)
    first: set[Point] = set()
    second: set[Point] = set()
    free = iter(inside)
    take(free, round(len(box) * chance.uniform(0.15, 0.45)), first)
    take(free, round(len(first) * chance.random()), second)
    take(iter([*outside, *free]), len(first), second)
    return [point for pair in zip(first, second, strict=False) for point in pair]


def ask(program: Path, size: int, games: list[list[Point]]) -> list[set[Point]]:
    lines = [f"START {size}", "INFO rule 4"]
    for game in games:
        stones = (f"{x},{y},{1 + ply % 2}" for ply, (x, y) in enumerate(game))
        lines += ["YXBOARD", *stones, "DONE", "YXSHOWFORBID"]
    script = "\n".join([*lines, "END", ""])
    run = subprocess.run([program], input=script, cwd=program.parent, capture_output=True, text=True)
    answers = [line[7:].rstrip(". ") for line in run.stdout.splitlines() if line.startswith("FORBID")]
    if len(answers) != len(games):
        sys.exit(f"{program} answered for {len(answers)} boards of {len(games)}: {run.stdout[-200:]}")
    return [{(int(a[i : i + 2]), int(a[i + 2 : i + 4])) for i in range(0, len(a), 4)} for a in answers]


def show(size: int, game: list[Point], ours: set[Point], theirs: set[Point]) -> None:
    symbols = {point: "OX"[ply % 2] for ply, point in enumerate(game)}
    symbols |= dict.fromkeys(ours, "1") | dict.fromkeys(theirs, "2") | dict.fromkeys(ours & theirs, "*")
    print("O moves first. Both programs forbid *, only the first 1, and only the second 2.")
    for y in range(size):
        print(" ".join(symbols.get((x, y), ".") for x in range(size)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs=2, type=Path, metavar="PROGRAM")
    parser.add_argument("--boards", type=int, default=100_000)
    parser.add_argument("--size", type=int, default=15, choices=range(6, 21))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    size, chance = arguments.size, random.Random(arguments.seed)
    points = differences = 0
    for done in range(0, arguments.boards, BATCH):
        games = [crowded_game(size, chance) for _ in range(min(BATCH, arguments.boards - done))]
        answers = [ask(program.resolve(), size, games) for program in arguments.programs]
        for game, ours, theirs in zip(games, *answers, strict=True):
            points += len(ours)
            if ours != theirs:
                differences += 1
                show(size, game, ours, theirs)
    print(f"{arguments.boards} boards, {points} forbidden points, {differences} boards that differ")
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main())
