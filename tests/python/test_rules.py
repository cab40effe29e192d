"""The rules, forbidden points, fouls and Swap2."""

import pytest

import gomoku

DOUBLE_THREE = "1. f8 a1 2. g8 o1 3. h6 a15 4. h7 o15"
FIVE_STONES = [(7, 7), (7, 8), (2, 2), (9, 9), (12, 3)]


def test_a_rule_goes_by_its_name_or_its_number():
    for rule in gomoku.Rule:
        number = gomoku.Engine(9, 9, rule=rule).get_option("rule")
        assert gomoku.Engine(9, 9, rule=number).rule() == gomoku.Engine(9, 9, rule=rule.value).rule() == rule
    with pytest.raises(gomoku.BadArgumentError, match="caro-six"):
        gomoku.Engine(9, 9, rule="pente")


def test_a_forbidden_point_is_listed_and_drawn_and_loses(engine_at):
    engine = engine_at(DOUBLE_THREE, rule="renju")
    assert (engine.forbidden(), engine.foul_at(7, 7), engine.foul()) == (((7, 7),), "double_three", None)
    assert "O O *" in str(engine)
    assert engine._repr_svg_().count('class="forbidden" d="M7 7') == 1
    engine.play(7, 7)
    assert (engine.outcome(), engine.foul()) == ("black_wins", gomoku.Foul.DOUBLE_THREE)
    assert engine_at(engine.write_game()).foul() == "double_three"


def test_a_judges_record_may_leave_the_foul_out(engine_at):
    moves = "".join(f"{col + 1},{row + 1},9\n" for row, col in engine_at(DOUBLE_THREE).moves())
    engine = engine_at(f"Piskvorky 15x15, 11:11, 0\n{moves}a.zip\nb.zip\n-1\n1,Renju\n")
    assert (engine.rule(), engine.foul(), engine.get_note("ruling")) == (
        "renju",
        "double_three",
        "white_forfeit",
    )
    engine.undo()
    assert engine.foul() is None


def test_a_batch_has_the_rule_of_its_engines(engine_at):
    engine = engine_at(f"{DOUBLE_THREE} 5. h8", rule="renju")
    assert gomoku.evaluate([engine]).values[0] == 1
    assert gomoku.evaluate([engine], rule="freestyle").values[0] < 0
    with pytest.raises(gomoku.BadArgumentError, match="one rule"):
        gomoku.evaluate([engine, engine_at("h8")])


def test_swap2_in_either_seat():
    engine = gomoku.Engine(15, 15, rule="standard", node_limit=300)
    assert engine.swap2() == (None, engine.moves())
    gomoku.set_option("node_limit", 300)
    gomoku.set_option("rule", "renju")
    colour, moves = gomoku.start_swap2(15, 15, engine.moves())
    assert (colour, len(moves)) in [("white", 0), ("black", 1), (None, 2)]
    assert gomoku.start_swap2(15, 15, FIVE_STONES).colour is not None
    assert len(gomoku.start_swap2(15, 15).moves) == 3
    assert gomoku.joga(-1, -1) == gomoku.last_move()
    assert (gomoku.forbidden(), gomoku.foul()) == ((), None)
