"""The table in words: tips, prompts, labels of moves, and the position for a screen reader."""

from __future__ import annotations

from gamecore.engine.moves import Move
from gamecore.engine.text import Text, join, labelled
from gamecore.sillage.influence import at_home, spheres, verdicts, worth
from gamecore.sillage.pack import BACKS, COLOURS, KINDS, Action, Side
from gamecore.sillage.state import NAMES, SEATS, Laid, Recap, State, scores
from gamecore.sillage.wording import BOOK, effect_text, side_name

PRACTICE = Text("practice set", "jeu d'entraînement")
FIELDS = {
    "red": Text("technology", "technologie"),
    "blue": Text("biology", "biologie"),
    "green": Text("diplomacy", "diplomatie"),
}


def card_name(view: State, card: str) -> Text:
    return BOOK.word(KINDS[BACKS.index(card)]) if card in BACKS else view.pack.label[card]


def card_tip(view: State, name: str) -> Text:
    card = view.pack.playable[name]
    if not isinstance(card, Action):
        return labelled(
            Text("{name} (Poukram)", "{name} (Poukram)", name=card.label), effect_text(card)
        )
    tip = Text("{name} (sides: {sides}).", "{name} (faces : {sides}).")
    sides = join(map(side_name, card.sides), ", ")
    return join([tip(name=card.label, sides=sides), effect_text(card)])


def laid_tip(view: State, laid: Laid) -> Text:
    showing = Text("Showing {side}:", "Montre {side} :", side=side_name(laid.side))
    return join([showing, card_tip(view, laid.card)])


def alien_tip(view: State, name: str) -> Text:
    alien = view.pack.alien[name]
    return Text(
        "{name}: worth {value}, or {home} on a planet that is {habitat}. Here: {here}{how}.",
        "{name} : valeur {value}, ou {home} sur une planète {habitat}. Ici : {here}{how}.",
        name=alien.label,
        value=alien.value,
        home=alien.home_value,
        habitat=BOOK.word(alien.habitat),
        here=worth(view, name),
        how=Text(", lying sideways", ", à l'horizontale") if at_home(view, name) else "",
    )


def planet_tip(view: State) -> Text:
    if view.planet is None:
        return Text("No planet is drawn yet.", "Aucune planète n'est encore piochée.")
    planet = view.pack.planet[view.planet]
    tip = Text(
        "{name}, {habitat}. It asks for red {red}, blue {blue} or green {green}.",
        "{name}, {habitat}. Ses seuils : rouge {red}, bleu {blue} ou vert {green}.",
    )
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
    return join(aliens, ", ") if aliens else Text("no alien yet", "aucun alien")


def score_tip(view: State, player: int) -> Text:
    tip = Text("{who} has {n:point|points} ({aliens}).", "{who} a {n:point|points} ({aliens}).")
    return tip(who=NAMES[player], n=scores(view)[player], aliens=implanted(view, player))


def last_round(view: State, recap: Recap, player: int) -> Text:
    alien = recap.aliens[player]
    if alien is None:
        return Text("Last round: no alien", "Tour précédent : pas d'alien")
    value = dict(view.won[player]).get(alien)
    text = Text("Last round: {alien} implanted, +{n}", "Tour précédent : {alien} implantés, +{n}")
    if value is None:
        text = Text("Last round: {alien} discarded", "Tour précédent : {alien} défaussés")
    return text(alien=view.pack.label[alien], n=value)


def round_result(view: State, recap: Recap) -> Text:
    implanted = Text("{who} implanted {alien} (+{n})", "{who} a implanté {alien} (+{n})")
    outcomes = [
        implanted(who=NAMES[player], alien=view.pack.label[alien], n=value)
        for player, won in enumerate(view.won)
        for alien, value in won
        if alien == recap.aliens[player]
    ]
    nobody = Text("nobody implanted", "personne n'a implanté")
    over = Text("Round {n} is over: {outcome}.", "Le tour {n} est fini : {outcome}.")
    return over(n=view.round - 1, outcome=join(outcomes or [nobody], ", "))


def hand_tip(view: State, player: int) -> Text:
    cards = [card_name(view, card) for card in view.hands[player]]
    hand = Text("Hand of {who}", "Main de {who}", who=NAMES[player])
    return labelled(hand, join(cards, ", ") if cards else Text("empty", "vide"))


def changes(before: State, after: State) -> Text:
    """The gauges and the verdicts that differ."""
    lines = []
    for player, (was, now) in enumerate(zip(verdicts(before), verdicts(after), strict=True)):
        old, new = spheres(before, player), spheres(after, player)
        parts = [join([BOOK.word(c), f"{old[c]}→{new[c]}"]) for c in COLOURS if old[c] != new[c]]
        if was.implants != now.implants and before.aliens[player]:
            gained = Text("would implant", "implanterait")
            lost = Text("would no longer implant", "n'implanterait plus")
            parts.append(gained if now.implants else lost)
        if parts:
            lines.append(labelled(NAMES[player], join(parts, ", ")))
    return join(lines, ". ") if lines else Text("no gauge moves", "aucune jauge ne bouge")


def move_label(view: State, move: Move) -> Text:
    name, *aim = move.args
    if move.verb == "ask":
        split = Text(
            "{a:Action|Actions}, {p:Poukram|Poukrams}", "{a:Action|Actions}, {p:Poukram|Poukrams}"
        )
        return split(a=int(name), p=int(aim[0]))
    if move.verb == "extra":
        return Text("Take {kind}", "Prendre {kind}", kind=BOOK.word(name))
    label = {
        "draw": Text("Draw {card}", "Piocher {card}"),
        "keep": Text("Keep the {card}", "Garder les {card}"),
        "discard": Text("Discard {card}", "Défausser {card}"),
        "play": Text("Play {card}", "Jouer {card}"),
    }[move.verb](card=card_name(view, name))
    if aim:
        target = NAMES[SEATS.index(aim[0])] if aim[0] in SEATS else view.pack.label[aim[0]]
        label = Text("{play} on {target}", "{play} sur {target}", play=label, target=target)
    if side := aim[1:] and Side.read(aim[1]):
        label = Text("{play}, to {side}", "{play}, face {side}", play=label, side=side_name(side))
    return label


def describe(view: State) -> list[Text]:
    head = Text("Round {n}. {who} holds Nävis.", "Tour {n}. {who} a Nävis.")
    lines = [join([head(n=view.round, who=NAMES[view.navis]), planet_tip(view)])]
    if view.offer:
        offer = [card_name(view, c) if c in BACKS else alien_tip(view, c) for c in view.offer]
        lines.append(labelled(Text("Aliens drawn", "Aliens piochés"), join(offer, " / ")))
    for player, alien in enumerate(view.aliens):
        parts = [score_tip(view, player), *([alien_tip(view, alien)] if alien else [])]
        if view.recap:
            parts.append(join([last_round(view, view.recap, player), "."], ""))
        parts += [laid_tip(view, laid) for laid in view.tables[player]]
        lines += [join([*parts, standing(view, player)]), hand_tip(view, player)]
        lines += [card_tip(view, card) for card in view.hands[player] if card not in BACKS]
    return lines
