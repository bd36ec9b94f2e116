"""Traces, against the same games replayed one move at a time."""

from itertools import pairwise

import pandas as pd
import pytest

import gamecore
from gamecore import GameError, compare, simulate

LAST_DIE = {"hand": ["g5"], "workers": {"C4": "g6"}, "excavator": "E5", "research": 15}
LAST_DIE |= {"energy": 2, "mothership": 11, "purple": [], "round": 9}


@pytest.mark.parametrize(
    ("name", "bots", "setup"),
    [
        ("skies", ["expert"], {"city": "new-york", "threat": 4}),
        ("skies", ["random"], {"city": "washington", "damaged": True}),
        ("skies", ["greedy"], {}),
        ("stellarium", ["greedy", "random"], {}),
        ("sillage", ["greedy", "random", "random"], {}),
    ],
)
def test_a_trace_tells_each_game_as_its_replay_does(name, bots, setup):
    run = simulate(name, bots, games=2, seed=4, trace=True, **setup)
    assert run.table.equals(simulate(name, bots, games=2, seed=4, **setup).table)
    for number, row in run.table.iterrows():
        game, own = run.game(number), row.get("seat", 0)
        rules, states = game.rules, [game.start, *[step.state for step in game.steps]]
        decisions = run.decisions[run.decisions.game == number]
        chosen = [(n, s.actor, s.move) for n, s in enumerate(game.steps) if s.actor >= 0]
        assert list(zip(decisions.step, decisions.seat, decisions.move, strict=True)) == chosen
        assert list(decisions.bot == bots[0]) == list(decisions.seat == own)
        for line in decisions.to_dict("records"):
            state, move = states[line["step"]], game.moves[line["step"]]
            assert line["round"] == rules.clock(state)[0]
            for column, value in rules.decision(state, move).items():
                assert pd.isna(line[column]) if value is None else line[column] == value

        ends = {rules.clock(before)[0]: after for before, after in pairwise(states)}
        rounds = run.rounds[run.rounds.game == number]
        assert list(rounds["round"]) == list(ends)
        for track in rules.tracks:
            assert list(rounds[track]) == [rules.facts(s, own)[track] for s in ends.values()]
            if len(bots) > 1:
                theirs = [rules.facts(s, 1)[track] for s in ends.values()]
                assert list(rounds[f"{track}_1"]) == theirs


def test_a_skies_decision_has_its_die_space_and_room():
    run = simulate("skies", "expert", games=1, position=LAST_DIE, trace=True)
    first = run.decisions.iloc[0]
    assert list(first[["round", "die", "pips", "space", "room"]]) == [9, "g5", 5, "D4", "research"]
    game = gamecore.new("skies", position={"hand": ["g6"]})
    rooms = {m[-2:]: game.rules.decision(game.state, m)["room"] for m in game.legal_moves()}
    assert [rooms[at] for at in ("A1", "C2", "A2", "A3")] == ["gun", "tunnel", "fighter", "dig"]


def test_a_trace_is_the_same_on_any_workers_and_in_a_comparison():
    alone = simulate("skies", "expert", games=25, seed=1, trace=True, jobs=1)
    line = compare("skies", ["expert", "random"], games=25, seed=1, trace=True, jobs=2)[0]
    assert alone.rounds.equals(line.rounds) and alone.decisions.equals(line.decisions)
    assert len(alone.rounds) == alone.table.rounds.sum()


def test_a_finished_game_keeps_its_last_values_in_the_chart_of_tracks():
    run = simulate("skies", "expert", games=20, seed=0, trace=True)
    assert run.table.rounds.nunique() > 1
    research = run.plot_tracks().axes[0].lines[0].get_ydata()
    assert research[-1] == pytest.approx(run.table.research.mean())


def test_the_heat_map_counts_each_die_once_on_its_space():
    run = simulate("skies", "expert", games=3, position=LAST_DIE, trace=True)
    board = run.heat_map().axes[0]
    assert len(board.images) == 1
    assert [text.get_text() for text in board.texts] == ["1.00"]


def test_a_card_game_has_its_heat_by_round():
    run = simulate("sillage", ["greedy"] * 3, games=2, seed=0, trace=True)
    assert run.heat_map()._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")


def test_what_cannot_be_drawn_says_why():
    with pytest.raises(GameError, match="trace=True"):
        simulate("skies", "random", games=1).heat_map()
    run = simulate("skies", "random", games=1, trace=True)
    for rows in (run.decisions.query("round > 99"), run.table, "B2"):
        with pytest.raises(GameError, match=r"rows of \.decisions"):
            run.heat_map(rows)
