"""What practice and the lessons' predictions may ask. Each answer is read off the rules' result.

The board does a player's counting, so a question on the count covers the gauges.
"""

from __future__ import annotations

from collections.abc import Callable

from gamecore.lessons.questions import NO_MOVE, Asked, Case, Kind
from gamecore.sillage.components import Colour
from gamecore.sillage.rules import hands, implant
from gamecore.sillage.rules.aiming import Aimed, Bonus, OnAnAction, effect_of, guards_in
from gamecore.sillage.rules.effects import Multiply, Remove, Turn
from gamecore.sillage.rules.influence import spheres, worth
from gamecore.sillage.rules.state import State, Step, owner_of, scores
from gamecore.sillage.rules.wording import BOOK, effect_text, the_player
from gamecore.sillage.table import words
from gamecore.words.text import Text, join, phrase

_COUNTING = ["gauges", "stake"]


def _ask(question: str, case: Case[State], **values: object) -> Text:
    return phrase(f"sillage.ask-{question}", who=case.player + 1, **values)


def _seats(s: State) -> dict[str, Text]:
    return {f"player{p + 1}": phrase("sillage.answer-player", who=p + 1) for p in _players(s)}


def _players(s: State) -> range:
    return range(s.setup.players)


# Aliens and hands


def alien_value(case: Case[State]) -> Asked | None:
    if case.move.verb != "keep":
        return None
    s, alien = case.state, case.state.pack.alien[case.move.args[0]]
    values = {"low": alien.value, "high": alien.home_value, "habitat": BOOK.word(alien.habitat)}
    task = _ask("alien-value", case, alien=alien.label, planet=s.world.label, **values)
    choices = sorted({alien.value, alien.home_value, alien.value + alien.home_value})
    return Asked(task, worth(s, alien.id), choices, parts=["planet"], hidden=["tray"])


def hand_size(case: Case[State]) -> Asked | None:
    """Asked before any hand is drawn, of Nävis in odd rounds and of her neighbour in even ones."""
    s = case.state
    if s.step != Step.KEEP:
        return None
    player = (s.navis + (s.round + 1) % 2) % s.setup.players
    task = phrase("sillage.ask-hand-size", who=player + 1)
    working = phrase("sillage.working-navis", who=s.navis + 1)
    return Asked(task, hands.HAND + (player == s.navis), [3, 6, 7, 8], working, ["name"])


# Playing a card


def _laying(s: State) -> list[str]:
    return [f"play {card}" for card in s.hands[s.turn]] if s.step == Step.PLAY else []


def _aiming(s: State) -> list[str]:
    """Each card that acts on an Action, at each Action of the opponents, allowed or not."""
    if s.step != Step.PLAY:
        return []
    targets = [laid for p in _players(s) if p != s.turn for laid in s.tables[p]]
    return [
        " ".join(map(str, ["play", card, laid.card, *side]))
        for card in s.hands[s.turn]
        if isinstance(effect := effect_of(s.pack.playable[card]), OnAnAction)
        for laid in targets
        for side in effect.sides(s, laid)[:1]
    ]


def _spheres_after(case: Case[State], player: int, colour: Colour, doing: Text) -> Asked:
    name = case.move.args[0]
    count = spheres(case.after, player)[colour]
    task = phrase(f"sillage.ask-spheres-{colour}", doing=doing, whose=the_player(player))
    return Asked(task, count, parts=[f"table {player + 1}", f"card {name}"], hidden=_COUNTING)


def _has_a_bonus(s: State, player: int) -> bool:
    return any(isinstance(effect_of(s.pack.action[a.card]), Bonus) for a in s.tables[player])


def _laid_alone(case: Case[State]) -> State | None:
    """The table after an Action is laid with no target, if the round goes on."""
    laid = not case.refused and case.event("lay") and not case.event("count")
    return case.after if laid else None


def _laying_words(case: Case[State]) -> Text:
    return _ask("lays", case, card=case.state.pack.label[case.move.args[0]])


def starting_side(case: Case[State]) -> Asked | None:
    """Of the colour that the card shows most of, which need not be the one that it starts on."""
    after = _laid_alone(case)
    if after is None or _has_a_bonus(after, case.player) or not case.state.tables[case.player]:
        return None
    biggest = max(after.pack.action[case.move.args[0]].sides, key=lambda side: side.spheres)
    return _spheres_after(case, case.player, biggest.colour, _laying_words(case))


def multiplied(case: Case[State]) -> Asked | None:
    after = _laid_alone(case)
    if after is None:
        return None
    *others, laid = row = after.tables[case.player]
    cards = [after.pack.action[each.card] for each in row]
    colour = laid.side.colour
    if not others or not any(c.effect == Multiply.name and c.colour == colour for c in cards):
        return None
    return _spheres_after(case, case.player, colour, _laying_words(case))


def _struck(case: Case[State], effect: str) -> Asked | None:
    """How much of a colour is left to the owner of an Action that is turned or removed."""
    s, event = case.state, case.event(effect)
    if event is None or case.event("count") or case.move.args[0] in s.pack.action:
        return None
    found = owner_of(s, case.move.args[1])
    assert found
    owner, laid = found
    if len(s.tables[owner]) < 2 or _has_a_bonus(s, owner):
        return None
    card, target = (s.pack.label[name] for name in case.move.args[:2])
    doing = _ask(f"{effect}s", case, card=card, target=target, side=event.values.get("new"))
    return _spheres_after(case, owner, laid.side.colour, doing)


def may_skip_the_effect(case: Case[State]) -> Asked | None:
    s, card = case.state, case.state.pack.playable[case.move.args[0]]
    effect = effect_of(card)
    if card.id not in s.pack.action or not isinstance(effect, Aimed) or not effect.aims(s, card):
        return None
    task = _ask("may-skip", case, card=card.label, text=effect_text(card))
    return Asked(task, not case.refused, parts=[f"card {card.id}", "action"])


def _may_aim(
    case: Case[State], rule: str, suits: Callable[[State, str, int], bool]
) -> Asked | None:
    s, (name, target, *_) = case.state, case.move.args
    found = owner_of(s, target)
    if found is None or case.refused not in (None, rule) or not suits(s, name, found[0]):
        return None
    task = _ask("may-aim", case, card=s.pack.label[name], target=s.pack.label[target])
    guards = [card for card, guard in guards_in(s.pack, s.tables[found[0]]) if guard.name == rule]
    texts = [phrase("sillage.card-says", card=g.label, text=effect_text(g)) for g in guards]
    parts = [f"card {name}", f"table {found[0] + 1}"]
    return Asked(join([*texts, task]), not case.refused, parts=parts)


def _guarded(rule: str) -> Kind[State]:
    def suits(s: State, card: str, owner: int) -> bool:
        return any(guard.name == rule for _, guard in guards_in(s.pack, s.tables[owner]))

    return Kind(f"past-{rule}", rule, lambda case: _may_aim(case, rule, suits), _aiming)


def small_enough(case: Case[State]) -> Asked | None:
    return _may_aim(case, "too-big", lambda s, card, _: bool(s.pack.playable[card].up_to))


# The end of a round


def _counted(case: Case[State], *, two_players: bool) -> State | None:
    """The table as it is counted, if the move lays the round's last card."""
    count = case.event("count")
    if count is None or not case.event("lay") or len(case.move.args) > 1:
        return None
    return count.state if (case.state.setup.players == 2) == two_players else None


def _last_card(case: Case[State], question: str, **values: object) -> Text:
    last = _ask("last-card", case, card=case.state.pack.label[case.move.args[0]])
    return join([last, _ask(question, case, **values)])


def _verdicts(case: Case[State], *kinds: str) -> Text:
    """The lines of the count, which come too late among the events to be told otherwise."""
    return join([event.text for event in case.events if event.rule.partition(".")[2] in kinds])


def _at_the_count(task: Text, answer: int | str, working: Text) -> Asked:
    parts = ["name", "action", "thresholds", "card"]
    return Asked(task, answer, (), working, parts, hidden=_COUNTING, moment="count")


def is_implanted(case: Case[State]) -> Asked | None:
    table = _counted(case, two_players=False)
    if table is None or not table.aliens[case.player] or len(table.tables[case.player]) < 2:
        return None
    implants = implant.verdicts(table)[case.player].implants
    return _at_the_count(_last_card(case, "implants"), implants, words.standing(table, case.player))


def how_many_implant(case: Case[State]) -> Asked | None:
    table = _counted(case, two_players=False)
    if table is None or not all(table.aliens):
        return None
    count = sum(event.kind == "implant" for event in case.events)
    asked = _at_the_count(_last_card(case, "how-many"), count, _verdicts(case, "threshold"))
    return asked._replace(choices=range(table.setup.players + 1))


def who_wins_the_contest(case: Case[State]) -> Asked | None:
    table = _counted(case, two_players=True)
    if table is None or not all(table.aliens) or table.setup.has_thresholds:
        return None
    winner = case.event("implant")
    answer = f"player{winner.values['who']}" if winner else "nobody"
    others = {name: phrase(f"sillage.answer-{name}") for name in ("both", "nobody")}
    asked = _at_the_count(_last_card(case, "who-implants"), answer, _verdicts(case, "contest"))
    return asked._replace(choices={**_seats(table), **others})


def next_navis(case: Case[State]) -> Asked | None:
    cleared = case.event("clear")
    if cleared is None or case.state.setup.players == 2:
        return None
    answer, task = f"player{cleared.values['who']}", phrase("sillage.ask-next-navis")
    return Asked(task, answer, _seats(case.state), cleared.text, ["name"])


def _between_rounds(s: State) -> list[str]:
    if s.round == s.setup.last_round and sum(map(len, s.hands)) == 1:
        return _laying(s)
    return NO_MOVE(s) if s.step == Step.KEEP else []


def who_wins_a_tie(case: Case[State]) -> Asked | None:
    """The totals are given: the question is what decides."""
    end, totals = case.after, scores(case.after)
    if end.step not in (Step.KEEP, Step.OVER) or not max(totals) or totals.count(max(totals)) < 2:
        return None
    lines = [
        phrase("sillage.ask-total", who=player + 1, points=points, aliens=len(end.won[player]))
        for player, points in enumerate(totals)
    ]
    kind, values = implant.result(end)
    answer = kind if kind == "shared" else f"player{implant.leaders(end)[0] + 1}"
    choices = {**_seats(end), "shared": phrase("sillage.answer-shared")}
    task = phrase(f"sillage.ask-who-wins{'' if case.move else '-now'}", totals=join(lines, ", "))
    return Asked(task, answer, choices, BOOK.sentence(kind, values), ["seat"])


QUESTIONS: list[Kind[State]] = [
    Kind("alien-value", "habitat", alien_value),
    Kind("hand-size", "extra-card", hand_size, NO_MOVE),
    Kind("starting-side", "action", starting_side, _laying),
    Kind("after-a-removal", "poukram", lambda case: _struck(case, Remove.name)),
    Kind("after-a-turn", "turn", lambda case: _struck(case, Turn.name)),
    Kind("multiplied", "multiply", multiplied, _laying),
    Kind("may-skip", "compulsory", may_skip_the_effect, _laying),
    Kind("small-enough", "too-big", small_enough, _aiming),
    *map(_guarded, ("shield", "armour", "anchor")),
    Kind("is-implanted", "threshold", is_implanted),
    Kind("how-many-implant", "implant", how_many_implant),
    Kind("who-implants", "contest", who_wins_the_contest),
    Kind("next-navis", "clear", next_navis),
    Kind("who-wins", "tie-break", who_wins_a_tie, _between_rounds),
]
