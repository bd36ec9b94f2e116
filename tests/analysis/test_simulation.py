"""Simulations and comparisons, against the same games played one by one."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import gamecore
from gamecore import GameError, compare, simulate
from gamecore.simulation.matches import match_of
from gamecore.skies.rules.dice import place_worker

ONE_DUEL = {"players": 2, "position": {"round": 6}}


def played(name, bots, seed, **setup):
    game = gamecore.new(name, seed=seed, **setup)
    while not game.over:
        game.play(gamecore.bot(name, bots[game.player]).choose(game))
    return game


def first_move(view, moves):
    return moves[0]


@pytest.mark.parametrize(
    ("name", "bots"),
    [("stellarium", ["greedy", "random"]), ("sillage", ["greedy", "random", first_move])],
)
def test_each_row_is_the_game_that_its_seed_and_seats_give(name, bots):
    result = simulate(name, bots, games=len(bots), seed=3)
    by_name = {getattr(bot, "__name__", bot): bot for bot in bots}
    assert sorted(result.table.seat) == list(range(len(bots)))
    for number, row in result.table.iterrows():
        seated = [row[f"bot_{seat}"] for seat in range(len(bots))]
        game = played(name, [by_name[bot] for bot in seated], row.seed)
        scores = list(game.rules.scores(game.state))
        assert result.game(number).record() == game.record()
        assert [row[f"score_{seat}"] for seat in range(len(bots))] == scores
        assert seated[row.seat] == "greedy"
        assert row.won == (game.winners == [row.seat])
        assert [row.winning_seat] == game.winners
        assert row.winner == seated[row.winning_seat]
        assert (row.score, row.lead) == (scores.pop(row.seat), row.score - max(scores))


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "expert", "greedy"])
def test_a_skies_row_replays_on_the_readable_rules_whichever_path_played_it(bot):
    start = {"city": "new-york", "threat": 2, "position": {"energy": 5}}
    result = simulate("skies", [bot], games=3, seed=1, **start)
    for number, row in result.table.iterrows():
        game = gamecore.new("skies", seed=row.seed, **start)
        replayed = result.game(number)
        for step in replayed.steps:
            if step.actor == 0:
                game.play(step.move)
        end = game.position()
        assert game.record() == replayed.record()
        assert (row.won, row.rounds) == (end["outcome"] == "won", end["round"])
        for name in ("outcome", "research", "damage", "energy", "mothership"):
            assert row[name] == end[name]
        assert row.hard_tiles.split() == list(map(str, game.setup["hard_tiles"]))
    assert gamecore.step(replayed).game.moves == game.moves


HEAVY = ["pandas", "matplotlib", "numba", "scipy", "joblib"]
SMALL_RUN = """
import sys, gamecore
sides = gamecore.compare("skies", ["greedy", lambda view, moves: moves[-1]], games=2, seed=0)
assert "<img" in sides._repr_html_() and "<img" in sides[0]._repr_html_()
assert "<img" in gamecore.estimate(sides[0].column("research"))._repr_html_()
print(sides[0].game(1).moves, sides[1].game(1).moves)
"""


def run_script(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_small_run_loads_no_large_library():
    script = SMALL_RUN.replace("seed=0", "seed=0, jobs=1")
    run_script(f"{script}assert not {{*{HEAVY}, 'ipywidgets'}} & set(sys.modules)")


def test_without_the_large_libraries_the_games_are_the_same_and_the_rest_asks_for_an_install():
    absent = f"import sys; sys.modules.update(dict.fromkeys({[*HEAVY, 'PIL', 'tqdm']}))"
    rest = """
assert "image/svg+xml" in sides.chart("damage")._repr_mimebundle_()[0]
result = gamecore.simulate("skies", "random", games=2, jobs=2, trace=True)
assert "needs Numba" in repr(result) and result.game(1).over
for use in ("table", "summary", "rounds", "decisions", "plot()", "plot_tracks()", "heat_map()"):
    try:
        eval(f"result.{use}")
    except gamecore.GameError as error:
        print(error)
"""
    moves, *errors = run_script(absent + SMALL_RUN + rest).splitlines()
    here = compare("skies", ["greedy", lambda view, moves: moves[-1]], games=2, seed=0)
    assert moves == f"{here[0].game(1).moves} {here[1].game(1).moves}"
    assert len(errors) == 7 and all("Install gamecore on a computer" in e for e in errors)


def test_arrays_and_iterators_do_for_lists():
    names, how = ["random", "greedy"], {"games": 2, "seed": 0, **ONE_DUEL}
    expected = simulate("sillage", names, **how).table
    for bots in (np.array(names), pd.Series(names), iter(names), dict.fromkeys(names).keys()):
        assert simulate("sillage", bots, **how).table.equals(expected)
    sides = compare("sillage", np.array(names), against=iter(["greedy"]), **how)
    assert sides[np.int64(0)].table.equals(expected)
    setups = ({"threat": threat} for threat in np.arange(2))
    assert list(compare("skies", first_move, setups=setups, games=1)) == ["threat=0", "threat=1"]


def test_a_longer_run_begins_with_a_shorter_one_and_another_seed_shares_no_game():
    short, long, other = (
        simulate("skies", "random", games=games, seed=seed, threat=1).table
        for games, seed in ((10, 0), (2500, 0), (2500, 1))
    )
    pd.testing.assert_frame_equal(short, long.head(10))
    assert len({*long.seed, *other.seed}) == 5000


def test_a_run_without_a_seed_tells_the_one_that_it_drew():
    result = simulate("skies", "random", games=5)
    assert result.table.equals(simulate("skies", "random", games=5, seed=result.seed).table)


def test_a_shared_win_is_nobodys():
    def idle(view, moves):
        return moves[-1]  # it discards every card, so that each contest is tied

    result = simulate("sillage", [idle, idle], games=4, seed=0, **ONE_DUEL)
    assert result.table.winner.isna().all()
    assert set(result.table.winning_seat) == {-1}
    assert result.summary.value.xs("Wins", level="measure").to_dict() == {
        **dict.fromkeys(["idle 1", "idle 2", "Player 1", "Player 2"], 0),
        "Shared": 1,
    }


def test_the_summary_follows_each_bot_round_the_table():
    result = simulate("sillage", ["random", "greedy", "random"], games=9, seed=0)
    table, summary = result.table, result.summary.value
    scores = sum(table[f"score_{n}"] * (table[f"bot_{n}"] == "greedy") for n in range(3))
    assert summary["greedy", "Mean score"] == scores.mean()
    assert summary["Player 2", "Wins"] == (table.winning_seat == 1).mean()
    before = repr(result)
    table["score_0"] = 99
    del table["won"]
    assert repr(result) == before


def test_a_summary_speaks_french_and_keeps_names_as_text():
    name = r"<b>$\oops$</b>"
    result = simulate("sillage", {name: "random", "b": "random"}, games=2, seed=0, **ONE_DUEL)
    assert "practice pack" in repr(result)
    assert "<b>" not in result._repr_html_()
    assert result.plot()._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")
    gamecore.set_language("fr")
    assert "2 parties, graine 0" in repr(result)
    assert "Joueur 1" in result._repr_html_()


def test_compared_bots_meet_the_same_seeds_and_seats():
    result = compare(
        "sillage", ["random", "greedy"], against="random", games=12, seed=5, **ONE_DUEL
    )
    weak, strong = result["random"].table, result["greedy"].table
    alone = simulate("sillage", ["greedy", "random"], games=12, seed=5, **ONE_DUEL)
    assert strong.equals(alone.table)
    assert weak[["seed", "seat"]].equals(strong[["seed", "seat"]])
    assert result.difference().value == pytest.approx(strong.won.mean() - weak.won.mean())
    assert result.difference("random", "greedy", of="score") == gamecore.estimate(
        weak.score, minus=strong.score
    )
    assert list(result.table.label) == ["random"] * 12 + ["greedy"] * 12
    assert result.game(15).moves == alone.game(3).moves


def test_setups_are_compared_on_top_of_the_shared_options():
    setups = [{"threat": 0}, {"threat": 4}]
    result = compare("skies", "random", setups=setups, games=5, seed=0, city="washington")
    assert list(result) == ["threat=0", "threat=4"]
    assert result.game(7).setup == {
        "city": "washington",
        "damaged": False,
        "hard_tiles": [1, 2, 3, 4],
    }
    assert [axes.get_xlabel() for axes in result.plot("damage").axes] == [
        "Damage",
        "Difference from “threat=0”",
    ]


def test_setups_may_differ_in_their_seats_and_seats_may_be_fixed():
    setups = {"two": {"players": 2}, "four": {"players": 4}}
    result = compare("sillage", "random", against="random", setups=setups, games=2, rotate=False)
    assert set(result.table.seat) == {0}
    assert list(result.table.bot_3.notna()) == [False, False, True, True]


def own_skies_pack():
    data = gamecore.new("skies").pack.data()
    data["city"]["roswell"]["research"] = [1]
    return {**data, "name": "mine"}


def test_the_kernel_plays_a_pack_of_your_own():
    result = simulate("skies", "random", games=2, seed=0, pack=own_skies_pack())
    assert result.game(1).record()["pack"] == own_skies_pack()
    assert "pack=mine" in repr(result)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simulate("skies", ["expret"]), "Did you mean 'expert'"),
        (lambda: simulate("skies", [3]), "3 is not a bot"),
        (lambda: simulate("skies", []), "1 bot, not 0"),
        (lambda: simulate("skies", ["random", "greedy"]), "1 bot, not 2. gamecore.compare"),
        (lambda: simulate("stellarium", "greedy"), "2 bots, not 1"),
        (lambda: simulate("sillage", ["greedy"] * 2), "3 bots, not 2. players="),
        *[
            (lambda n=n: simulate("skies", "random", games=n), "games must be a whole number")
            for n in (0, -1, 2.5, "10", True, None, 10**30)
        ],
        (lambda: simulate("skies", "random", seed="a"), "seed must be"),
        (lambda: simulate("skies", "random", jobs=0), "jobs must be"),
        (lambda: simulate("skies", "random", progress="no"), "progress must be"),
        (lambda: simulate("skies", "random", threat=9), "threat must be at most 4"),
        (lambda: simulate("skies", "random", position={"energy": 99}), "nergy"),
        (lambda: simulate("skies", "random", trace="yes"), "trace must be"),
        (lambda: simulate("skies", "random", level=95), "between 0 and 1, such as 0.95, not 95"),
        (lambda: compare("skies", ["random"]), "two bots or more"),
        (lambda: compare("skies", "random", setups={"threat": [0, 1]}), "a list of setups"),
        (lambda: compare("skies", "random", setups=[{}, {"thraet": 1}]), "Did you mean 'threat'"),
        (lambda: compare("skies", ["random", "greedy"], against="random"), "played alone"),
        (lambda: compare("sillage", ["random", "greedy"], against=["random"]), "3 bots, not 2"),
    ],
)
def test_bad_input_is_refused_before_any_game(call, cause, monkeypatch):
    monkeypatch.setattr("gamecore.simulation.runs.run", lambda *_: pytest.fail("it started"))
    with pytest.raises(GameError, match=cause):
        call()


def test_a_missing_row_line_or_column_is_named():
    result = compare("skies", "random", setups=[{}, {"damaged": True}], games=2)
    with pytest.raises(GameError, match="no row 4: the table has 4 rows"):
        result.game(4)
    with pytest.raises(GameError, match="Use default or damaged=True"):
        result.difference("other")
    with pytest.raises(GameError, match="Did you mean 'research'"):
        result.plot("reserch")


def test_a_count_stays_a_mean_when_it_holds_only_zeros_and_ones():
    last_round = {"mothership": 11, "purple": ["A13"]}
    result = compare("skies", ["random", "expert"], games=20, seed=0, position=last_round)
    assert set(result.table.damage) == {0, 1}
    assert not result.difference(of="damage").is_rate
    assert "%" not in next(line for line in repr(result[0]).splitlines() if "Damage" in line)


def test_a_summary_has_the_level_that_was_asked_for():
    result = compare("skies", "expert", setups=[{}, {"threat": 4}], games=9, seed=0, level=0.8)
    won = result[1].table.won
    assert result[1].win_rate == gamecore.estimate(won, level=0.8)
    assert result.difference() == gamecore.estimate(won, minus=result[0].table.won, level=0.8)
    assert result.difference().high < gamecore.estimate(won, minus=result[0].table.won).high
    assert "80% intervals" in repr(result) and "80% intervals" in result.plot().get_supxlabel()


def test_a_changed_pack_is_named_as_changed_and_the_expert_says_that_it_is_new_to_it():
    changed = own_skies_pack() | {"name": "standard"}
    result = simulate("skies", "expert", games=2, seed=0, pack=changed)
    assert "pack=standard (changed)" in repr(result)
    assert "not trained" in repr(result) and "not trained" in result.plot().get_supxlabel()
    both = compare("skies", "random", setups=[{}, {"pack": changed}], games=2)
    assert list(both) == ["default", "pack=standard (changed)"]
    assert "not trained" not in repr(both) + repr(simulate("skies", "expert", games=1))


def test_a_whole_position_brings_its_setup():
    game = gamecore.new("skies", city="washington", hard_tiles=[2, 3], seed=0)
    result = simulate("skies", "random", games=2, position=game.position())
    assert list(result.table.hard_tiles) == ["2 3"] * 2
    assert result.game(1).setup == game.setup
    assert (
        simulate("skies", "random", games=1, position=game.position(), damaged=True)
        .game(0)
        .setup["damaged"]
    )


def test_playouts_from_a_state_meet_the_dice_of_their_seeds():
    game = gamecore.new("skies", threat=4, seed=0, position={"mothership": 2})
    wins = match_of(game.rules).playouts.wins(game.start, range(30))
    runs = [gamecore.new("skies", threat=4, seed=n, position={"mothership": 2}) for n in range(30)]
    assert wins == [match_of(game.rules).playouts.wins(g.state, [g.seed])[0] for g in runs]
    assert set(wins) == {True, False}
    assert match_of(gamecore.new("sillage").rules).playouts is None


@pytest.mark.parametrize(("bot", "jobs"), [("random", 1), (first_move, 1), ("greedy", 2)])
def test_a_house_rule_is_played_as_written_on_the_same_dice(bot, jobs):
    def free_energy(state, *others):
        return place_worker(state._replace(energy=7), *others)

    rich = gamecore.house_rule("skies", "Free energy", "place", effect=free_energy)
    sides = compare(
        "skies", bot, setups=[{"threat": 1}, {"game": rich, "threat": 1}], games=2, jobs=jobs
    )
    assert list(sides) == ["threat=1", "Under Falling Skies (Free energy), threat=1"]
    printed, changed = sides[0].game(1), sides[1].game(1)
    assert (printed.setup, printed.moves[0]) == (changed.setup, changed.moves[0])
    assert [game.fork(2).position()["energy"] for game in (printed, changed)] == [2, 7]
    with pytest.raises(GameError, match="house rule of the same game"):
        compare("sillage", "random", setups=[{}, {"game": rich}])
    with pytest.raises(GameError, match="Unknown bot 'expert'"):
        compare("skies", "expert", setups=[{}, {"game": rich}])


def test_the_kernel_sees_one_changed_number():
    harder = gamecore.pack("skies").changed({"sky.1.easy.research": [20, 20, 20, 20]})
    sides = compare("skies", "expert", setups=[{}, {"pack": harder}], games=5, seed=0)
    assert list(sides) == ["default", "pack=standard (changed)"]
    assert sides[0].column("won").all() and not sides[1].column("won").any()


def test_stellariums_greedy_keeps_to_the_moves_that_it_is_given():
    greedy = gamecore.bot("stellarium", "greedy")

    def narrowed(view, moves):
        some = view.rng.sample(moves, min(2, len(moves)))
        assert greedy(view, some) in some
        return greedy(view, moves)

    simulate("stellarium", [narrowed] * 2, games=2, seed=0)
