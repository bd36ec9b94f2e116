"""The table in words: tips, labels of moves, and the position for a screen reader."""

from __future__ import annotations

from gamecore.engine.moves import Move
from gamecore.engine.rules import player_name
from gamecore.sillage.components import BACKS, COLOURS, Action, Side
from gamecore.sillage.rules.implant import verdicts
from gamecore.sillage.rules.influence import at_home, spheres, worth
from gamecore.sillage.rules.notation import SEATS
from gamecore.sillage.rules.state import Laid, Recap, State, Step, scores
from gamecore.sillage.rules.wording import (
    BOOK,
    demand,
    effect_text,
    kind_name,
    side_name,
    the_player,
)
from gamecore.words.text import Text, join, labelled, phrase


def card_name(view: State, card: str) -> Text:
    return kind_name(view.pack.kind[card]) if card in BACKS else view.pack.label[card]


def card_tip(view: State, name: str) -> Text:
    card = view.pack.playable[name]
    if not isinstance(card, Action):
        return phrase("sillage.tip-poukram", name=card.label, text=effect_text(card))
    sides = join(map(side_name, card.sides), ", ")
    return phrase("sillage.tip-action", name=card.label, sides=sides, text=effect_text(card))


def laid_tip(view: State, laid: Laid) -> Text:
    return phrase("sillage.tip-laid", side=side_name(laid.side), card=card_tip(view, laid.card))


def alien_tip(view: State, name: str) -> Text:
    alien = view.pack.alien[name]
    return phrase(
        "sillage.tip-alien-at-home" if at_home(view, name) else "sillage.tip-alien-away",
        name=alien.label,
        value=alien.value,
        home=alien.home_value,
        habitat=BOOK.word(alien.habitat),
        here=worth(view, name),
    )


def planet_tip(view: State) -> Text:
    if view.planet is None:
        return phrase("sillage.tip-no-planet")
    habitat = BOOK.word(view.world.habitat)
    return phrase("sillage.tip-planet", name=view.world.label, habitat=habitat, asks=demand(view))


def standing(view: State, player: int) -> Text:
    """A player's spheres, and why they would or would not implant now."""
    counts = {str(colour): n for colour, n in spheres(view, player).items()}
    count = BOOK.sentence("count", {"who": player + 1, **counts})
    if view.planet is None:
        return count
    verdict = verdicts(view)[player]
    return join([count, BOOK.sentence(verdict.reason, {"who": player + 1, **verdict.values()})])


def score_tip(view: State, player: int) -> Text:
    won = [join([view.pack.label[name], value]) for name, value in view.won[player]]
    aliens = join(won, ", ") if won else phrase("sillage.no-alien-yet")
    return phrase("sillage.tip-score", who=player + 1, n=scores(view)[player], aliens=aliens)


def round_result(view: State, recap: Recap) -> Text:
    outcomes = [
        phrase("sillage.recap-implanted", who=player + 1, alien=view.pack.label[alien], n=value)
        for player, won in enumerate(view.won)
        for alien, value in won
        if alien == recap.aliens[player]
    ]
    outcome = outcomes or phrase("sillage.recap-nobody")
    return phrase("sillage.recap", n=view.round - (view.step != Step.OVER), outcome=outcome)


def hand_tip(view: State, player: int) -> Text:
    cards = [card_name(view, card) for card in view.hands[player]]
    held = join(cards, ", ") if cards else phrase("sillage.hand-empty")
    return labelled(phrase("sillage.hand-of", who=player + 1), held)


def changes(before: State, after: State) -> Text:
    """The gauges and the verdicts that differ."""
    lines = []
    for player, (was, now) in enumerate(zip(verdicts(before), verdicts(after), strict=True)):
        old, new = spheres(before, player), spheres(after, player)
        parts = [join([BOOK.word(c), f"{old[c]}→{new[c]}"]) for c in COLOURS if old[c] != new[c]]
        if was.implants != now.implants and before.aliens[player]:
            parts.append(phrase("sillage.change-gained" if now.implants else "sillage.change-lost"))
        if parts:
            lines.append(labelled(player_name(player), join(parts, ", ")))
    return join(lines, ". ") if lines else phrase("sillage.change-none")


def move_label(view: State, move: Move) -> Text:
    name, *aim = move.args
    if move.verb == "ask":
        return phrase("sillage.label-ask", a=int(name), p=int(aim[0]))
    card = BOOK.word(name) if move.verb == "extra" else card_name(view, name)
    label = phrase(f"sillage.label-{move.verb}", card=card)
    if aim:
        target = view.pack.label.get(aim[0]) or the_player(SEATS.index(aim[0]))
        label = phrase("sillage.label-target", play=label, target=target)
    if side := aim[1:] and Side.read(aim[1]):
        label = phrase("sillage.label-side", play=label, side=side_name(side))
    return label


def describe(view: State) -> list[Text]:
    head = phrase("sillage.describe-round", n=view.round, who=view.navis + 1)
    lines = [join([head, planet_tip(view)])]
    if view.recap and view.step != Step.COUNT:
        lines.append(round_result(view, view.recap))
    if view.offer:
        offer = [card_name(view, c) if c in BACKS else alien_tip(view, c) for c in view.offer]
        lines.append(labelled(phrase("sillage.tray-offer", who=view.navis + 1), join(offer, " / ")))
    for player, alien in enumerate(view.aliens):
        parts = [score_tip(view, player), *([alien_tip(view, alien)] if alien else [])]
        parts += [laid_tip(view, laid) for laid in view.tables[player]]
        lines += [join([*parts, standing(view, player)]), hand_tip(view, player)]
        lines += [card_tip(view, card) for card in view.hands[player] if card not in BACKS]
    return lines
