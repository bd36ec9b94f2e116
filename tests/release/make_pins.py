"""How the pins were made. It needs commit 64b21c5 first on the path, and is never run again.

Many games are played, half by `greedy` and half at random. Kept are those that between them reach
every kind of event, step and verb that any reached. Only their moves are stored: no bot is pinned.
"""

import json
import random
from pathlib import Path

from digests import digest, ending, from_position, moment, play_on
from gamecore.engine.exercises import find_exercise

import gamecore

CITIES = ("roswell", "washington", "new-york")
SETUPS = {
    "skies": [
        {"city": CITIES[n % 3], "damaged": n % 2 == 1, "threat": n % 5} for n in range(30)
    ],
    "stellarium": [{"element_die": 4}, {"element_die": 6}],
    "sillage": [
        {"players": 2},
        {"players": 3},
        {"players": 4, "rounds": 6},
        {"players": 5, "rounds": 10},
        {"players": 2, "duel_threshold": True, "rounds": "all"},
    ],
}  # fmt: skip
TRIES = {"skies": 120, "stellarium": 90, "sillage": 30}
LATE_STARTS = {
    "skies": {
        "round": 5,
        "mothership": 4,
        "energy": 7,
        "excavator": "E4",
        "robots": {"D4": 1},
        "white": ["A6", "B6", "C6", "D6"],
    },
    "stellarium": {"turn": 111},
}
"""For every seventh game: they lead to what a whole game seldom reaches."""


def played(name, seed):
    setup = SETUPS[name][seed % len(SETUPS[name])]
    position = LATE_STARTS.get(name) if seed % 7 == 6 else None
    if position and "city" in setup:
        setup = {**setup, "city": "new-york"}
    game, rng = gamecore.new(name, seed=seed, position=position, **setup), random.Random(seed)
    bot = gamecore.bot(name, "expert" if name == "skies" and seed < 3 else "greedy")
    slips = 0 if seed < 3 else rng.choice([0.1, 0.3, 0.5])
    while not game.over:
        legal = sorted(game.legal_moves())
        rare = [m for m in legal if name == "stellarium" and m.verb in ("use", "pass")]
        if rare and rng.random() < 0.4:
            game.play(rng.choice(rare))
        else:
            game.play(rng.choice(legal) if rng.random() < slips else bot.choose(game))
    return game


def passing():
    """A game of players who pass whenever they may."""
    for seed in range(200):
        game, rng = gamecore.new("stellarium", seed=seed), random.Random(seed)
        while not game.over:
            legal = sorted(game.legal_moves())
            wasteful = [move for move in legal if move.verb == "recycle"]
            game.play("pass" if "pass" in legal else rng.choice(wasteful or legal))
        if "two-passes" in [event.kind for event in game.events()]:
            return game
    raise AssertionError


def step_of(state):
    return getattr(state, "step", state.phase)


def middle(game):
    return next(n for n in range(len(game.steps) // 4, len(game.steps)) if game.steps[n].actor >= 0)


def reached(game):
    later = game.steps[middle(game) :]
    found = {("setup", key, str(value)) for key, value in game.setup.items() if key != "hard_tiles"}
    found |= {("event", event.kind) for event in game.events_of(later, "all")}
    found |= {("step", step_of(step.state)) for step in later}
    for state in (step.state for step in later if game.rules.name == "stellarium"):
        found |= {("power", state.side(being).power) for being in state.seat.entities}
    return found | {("verb", step.move.verb) for step in later}


def covering(games):
    reach, kept = [(reached(game), game) for game in games], []
    missing = set().union(*(found for found, _ in reach))
    while missing:
        found, game = max(reach, key=lambda pair: len(pair[0] & missing))
        kept.append(game)
        missing -= found
    return kept


def game_pin(game):
    saved = game.fork(middle(game)).record()
    decisions = [str(step.move) for step in game.steps[middle(game) :] if step.actor >= 0]
    resumed = gamecore.Game.from_record(saved)
    stretches = play_on(resumed, decisions)
    return {"record": saved, "decisions": decisions, "stretches": stretches, **ending(resumed)}


def position_pins(games):
    """One for each step that may be due, under each list of tasks that may wait behind it."""
    seen = set()
    for game in games:
        for number, step in enumerate(game.steps[:-1], 1):
            state = step.state
            tasks = frozenset(task for task, _ in getattr(state, "todo", ()))
            pending = getattr(state, "pending", None) is not None
            key = (state.phase if not tasks else "", step_of(state), tasks, pending)
            if number < middle(game) or key in seen:
                continue
            seen.add(key)
            position = game.fork(number, chance="manual").position()
            pin = {"game": game.rules.name, "setup": game.setup, "seed": game.seed}
            pin |= {"due": step_of(state), "position": position}
            trial, rng, decisions = from_position(pin), random.Random(number), []
            while len(decisions) < 10 and not trial.over:
                decisions.append(str(rng.choice(sorted(trial.legal_moves()))))
                trial.play(decisions[-1])
            pin["loaded"] = digest(moment(from_position(pin, "manual")))
            yield pin | {
                "decisions": decisions,
                "stretches": play_on(from_position(pin), decisions),
            }


def write(name, pins):
    lines = (json.dumps(pin, ensure_ascii=False, separators=(",", ":")) + "\n" for pin in pins)
    Path(__file__).with_name(name).write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    games, positions = [], []
    for name, tries in TRIES.items():
        tried = [played(name, seed) for seed in range(tries)]
        if name == "stellarium":
            tried.append(passing())
        kept = covering(tried)
        games += map(game_pin, kept)
        positions += position_pins(tried)
        found = set().union(*map(reached, kept))
        events = {kind for kind in kept[0].rules.book.events if ("event", kind) not in found}
        print(name, len(kept), "games, without the events", sorted(events))
        for kind in ("step", "power"):
            print(kind, sorted(entry[1] for entry in found if entry[0] == kind))
    write("games.jsonl", games)
    write("positions.jsonl", positions)
    names = gamecore.exercises()
    write("fingerprints.jsonl", [[name, find_exercise(name).fingerprint()] for name in names])
