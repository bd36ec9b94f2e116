"""The table in words: tips, prompts, labels of moves, and the position for a screen reader."""

from __future__ import annotations

from gamecore.engine.moves import Move
from gamecore.sillage.pack import BACKS, COLOURS, KINDS, Action, Side
from gamecore.sillage.rules.influence import at_home, spheres, verdicts, worth
from gamecore.sillage.rules.state import NAMES, SEATS, Laid, Recap, State, scores
from gamecore.sillage.rules.wording import BOOK, effect_text, side_name
from gamecore.words.text import Text, join, labelled, phrase

PRACTICE = phrase("sillage.practice-set")
FIELDS = {
    "red": phrase("sillage.technology"),
    "blue": phrase("sillage.biology"),
    "green": phrase("sillage.diplomacy"),
}


def card_name(view: State, card: str) -> Text:
    return BOOK.word(KINDS[BACKS.index(card)]) if card in BACKS else view.pack.label[card]


def card_tip(view: State, name: str) -> Text:
    card = view.pack.playable[name]
    if not isinstance(card, Action):
        return labelled(phrase("sillage.name-poukram", name=card.label), effect_text(card))
    tip = phrase("sillage.name-sides")
    sides = join(map(side_name, card.sides), ", ")
    return join([tip(name=card.label, sides=sides), effect_text(card)])


def laid_tip(view: State, laid: Laid) -> Text:
    showing = phrase("sillage.showing-side", side=side_name(laid.side))
    return join([showing, card_tip(view, laid.card)])


def alien_tip(view: State, name: str) -> Text:
    alien = view.pack.alien[name]
    return phrase(
        "sillage.name-worth-value-or-home",
        name=alien.label,
        value=alien.value,
        home=alien.home_value,
        habitat=BOOK.word(alien.habitat),
        here=worth(view, name),
        how=phrase("sillage.lying-sideways") if at_home(view, name) else "",
    )


def planet_tip(view: State) -> Text:
    if view.planet is None:
        return phrase("sillage.no-planet-is-drawn-yet")
    planet = view.pack.planet[view.planet]
    tip = phrase("sillage.name-habitat")
    return tip(name=planet.label, habitat=BOOK.word(planet.habitat), **planet.thresholds)


def standing(view: State, player: int) -> Text:
    """A player's spheres, and why they would or would not implant now."""
    count = BOOK.sentence("count", {"who": NAMES[player], **spheres(view, player)})
    if view.planet is None:
        return count
    verdict = verdicts(view)[player]
    return join([count, BOOK.sentence(verdict.reason, {"who": NAMES[player], **verdict.values()})])


def implanted(view: State, player: int) -> Text:
    aliens = [join([view.pack.label[name], value]) for name, value in view.won[player]]
    return join(aliens, ", ") if aliens else phrase("sillage.no-alien-yet")


def score_tip(view: State, player: int) -> Text:
    tip = phrase("sillage.who-has-points-aliens")
    return tip(who=NAMES[player], n=scores(view)[player], aliens=implanted(view, player))


def last_round(view: State, recap: Recap, player: int) -> Text:
    alien = recap.aliens[player]
    if alien is None:
        return phrase("sillage.last-round-no-alien")
    value = dict(view.won[player]).get(alien)
    text = phrase("sillage.last-round")
    if value is None:
        text = phrase("sillage.last-round-alien-discarded")
    return text(alien=view.pack.label[alien], n=value)


def round_result(view: State, recap: Recap) -> Text:
    implanted = phrase("sillage.who-implanted-alien-n")
    outcomes = [
        implanted(who=NAMES[player], alien=view.pack.label[alien], n=value)
        for player, won in enumerate(view.won)
        for alien, value in won
        if alien == recap.aliens[player]
    ]
    nobody = phrase("sillage.nobody-implanted")
    over = phrase("sillage.round-n-is-over")
    return over(n=view.round - 1, outcome=join(outcomes or [nobody], ", "))


def hand_tip(view: State, player: int) -> Text:
    cards = [card_name(view, card) for card in view.hands[player]]
    hand = phrase("sillage.hand-of-who", who=NAMES[player])
    return labelled(hand, join(cards, ", ") if cards else phrase("sillage.empty"))


def changes(before: State, after: State) -> Text:
    """The gauges and the verdicts that differ."""
    lines = []
    for player, (was, now) in enumerate(zip(verdicts(before), verdicts(after), strict=True)):
        old, new = spheres(before, player), spheres(after, player)
        parts = [join([BOOK.word(c), f"{old[c]}→{new[c]}"]) for c in COLOURS if old[c] != new[c]]
        if was.implants != now.implants and before.aliens[player]:
            gained = phrase("sillage.would-implant")
            lost = phrase("sillage.would-no-longer-implant")
            parts.append(gained if now.implants else lost)
        if parts:
            lines.append(labelled(NAMES[player], join(parts, ", ")))
    return join(lines, ". ") if lines else phrase("sillage.no-gauge-moves")


def move_label(view: State, move: Move) -> Text:
    name, *aim = move.args
    if move.verb == "ask":
        split = phrase("sillage.actions-poukrams")
        return split(a=int(name), p=int(aim[0]))
    if move.verb == "extra":
        return phrase("sillage.take-kind", kind=BOOK.word(name))
    label = {
        "draw": phrase("sillage.draw-card"),
        "keep": phrase("sillage.keep-card"),
        "discard": phrase("sillage.discard-card"),
        "play": phrase("sillage.play-card"),
    }[move.verb](card=card_name(view, name))
    if aim:
        target = NAMES[SEATS.index(aim[0])] if aim[0] in SEATS else view.pack.label[aim[0]]
        label = phrase("sillage.play-on-target", play=label, target=target)
    if side := aim[1:] and Side.read(aim[1]):
        label = phrase("sillage.play-to-side", play=label, side=side_name(side))
    return label


def describe(view: State) -> list[Text]:
    head = phrase("sillage.round-n-who-holds-navis")
    lines = [join([head(n=view.round, who=NAMES[view.navis]), planet_tip(view)])]
    if view.offer:
        offer = [card_name(view, c) if c in BACKS else alien_tip(view, c) for c in view.offer]
        lines.append(labelled(phrase("sillage.aliens-drawn"), join(offer, " / ")))
    for player, alien in enumerate(view.aliens):
        parts = [score_tip(view, player), *([alien_tip(view, alien)] if alien else [])]
        if view.recap:
            parts.append(join([last_round(view, view.recap, player), "."], ""))
        parts += [laid_tip(view, laid) for laid in view.tables[player]]
        lines += [join([*parts, standing(view, player)]), hand_tip(view, player)]
        lines += [card_tip(view, card) for card in view.hands[player] if card not in BACKS]
    return lines
