"""The board in words: what each thing is, what a move would do, and the legend."""

from __future__ import annotations

from functools import partial

from gamecore.draw.table import Icon
from gamecore.engine.events import Entry
from gamecore.engine.text import Text, join, labelled
from gamecore.skies import art, rooms
from gamecore.skies.board import COLUMNS, DEPTH, GUNS, Board, Cell, Room, cell_name
from gamecore.skies.rules import SKIES
from gamecore.skies.state import State

BOOK = SKIES.book
rule = BOOK.statement
_CITY_RULES = {
    ("roswell", True): "roswell",
    ("new-york", False): "new-york",
    ("new-york", True): "new-york",
    ("washington", False): "washington-six",
    ("washington", True): "washington-boost",
}
_ROOM_RULES = {"energy": "energy", "fighter": "fighters", "research": "research", "robot": "robot"}
_ACTIONS = {
    "white": Text("adds {n:white ship|white ships}", "ajoute {n:vaisseau blanc|vaisseaux blancs}"),
    "excavator": Text("pushes the excavator back {n}", "fait reculer l'excavatrice de {n}"),
    "research": Text("pushes research back {n}", "fait reculer la recherche de {n}"),
    "damage": Text("does {n} damage", "inflige {n:dégât|dégâts}"),
}
_UNSAID_IN_PREVIEWS = {"placed", "all-placed", "rooms-ended", "new-round", "aa-gun"}


def city_name(city: str) -> str:
    return city.replace("-", " ").title()


def city_title(board: Board) -> Text:
    side = Text(" (damaged)", " (endommagée)") if board.damaged else ""
    return join([city_name(board.city), side], "")


def city_power(board: Board) -> Text:
    name = _CITY_RULES.get((board.city, board.damaged))
    return rule(name) if name else Text("This side has no power.", "Cette face n'a aucun pouvoir.")


def cell(s: State, at: Cell) -> Text:
    symbol = s.board.sky.get(at, "")
    if at[1] == s.mothership:
        about = join([Text("a drop point.", "un point de largage."), rule("riding")])
    elif symbol:
        about = rule(
            "explosion" if symbol.isdigit() else "mothership-symbol" if symbol == "M" else "arrow"
        )
    else:
        about = Text("empty sky.", "ciel dégagé.")
    ship = Text("{at}, {c} ship", "{at}, vaisseau {c}", at=cell_name(at))
    return labelled(ship(c=BOOK.word(s.ships[at])) if at in s.ships else cell_name(at), about)


def edge(row: int, action: str, amount: int) -> Text:
    if action == "skull":
        return rule("landing")
    return Text(
        "If its end-of-round descent brings it to row {row}, the mothership {does}.",
        "Si sa descente de fin de manche l'amène à la ligne {row}, le Vaisseau-mère {does}.",
        row=row,
        does=_ACTIONS[action](n=amount),
    )


def room_name(room: Room) -> Text:
    return Text("{kind} room", "salle {kind}", kind=BOOK.word(room.kind))


def ground(s: State, space: str) -> Text:
    """What a die would stand on, in a few words."""
    steps = DEPTH[space] - DEPTH[s.excavator]
    if steps > 0:
        return Text("dig {n:step|steps}", "creuser {n:pas|pas}", n=steps)
    if space in GUNS:
        return Text("AA gun", "canon antiaérien")
    room = s.board.rooms.get(space)
    return room_name(room) if room else Text("tunnel", "tunnel")


def space(s: State, at: str) -> Text:
    room, steps = s.board.rooms.get(at), DEPTH[at] - DEPTH[s.excavator]
    if steps == 0:
        return labelled(at, join([Text("the excavator.", "l'excavatrice."), rule("dig-distance")]))
    if room is None:
        about = (
            rule("aa-gun")
            if at in GUNS
            else Text("a tunnel, with no action.", "un tunnel, sans action.")
        )
    else:
        about = Text(
            "{name}, modifier {m}, costs {cost} energy. {rule}",
            "{name}, modificateur {m}, coûte {cost:énergie|énergies}. {rule}",
            name=room_name(room),
            m=f"{room.modifier:+}".replace("-", "−") if room.modifier else 0,
            cost=room.cost,
            rule=rule(_ROOM_RULES[room.kind]),
        )
    buried = Text("{at} (buried, {n:step|steps} ahead)", "{at} (enfouie, à {n:pas|pas})")
    return labelled(buried(at=at, n=steps) if steps > 0 else at, about)


def worth(s: State, at: str) -> Text | None:
    """What the room under a die that has just been placed will be worth."""
    room = s.board.rooms.get(at)
    if room is None or not s.excavated(at):
        return None
    if refusal := rooms.filling_refusal(s, room):
        return BOOK.refusal(*refusal)
    return Text(
        "The {name} will be worth {value}, for {cost} energy.",
        "La {name} vaudra {value}, pour {cost:énergie|énergies}.",
        name=room_name(room),
        value=rooms.value_of(s, room),
        cost=room.cost,
    )


def preview(entries: list[Entry], first: Text | None = None) -> Text:
    told = [BOOK.sentence(k, values) for k, _, values in entries if k not in _UNSAID_IN_PREVIEWS]
    return join(filter(None, [Text("If you click:", "Si vous cliquez :"), first, *told]))


def describe(s: State) -> list[Text]:
    board, position = s.board, SKIES.position(s)
    tracks = Text(
        "Research {r} of {top} (the rest costs {costs}). "
        "Energy {e} of {most}. Damage {d} of {fatal}.",
        "Recherche {r} sur {top} (la suite coûte {costs}). "
        "Énergie {e} sur {most}. Dégâts {d} sur {fatal}.",
        r=s.research,
        top=len(board.research),
        costs=board.research[s.research :],
        e=s.energy,
        most=board.max_energy,
        d=s.damage,
        fatal=board.fatal_hit,
    )
    ships = Text(
        "Mothership on row {mothership}, skull on row {skull}. Purple ships: {purple}. "
        "White ships: {white}. Waiting: {waiting_purple} purple, {waiting_white} white.",
        "Vaisseau-mère à la ligne {mothership}, crâne à la ligne {skull}. Violets : {purple}. "
        "Blancs : {white}. En attente : violets {waiting_purple}, blancs {waiting_white}.",
        skull=board.skull_row,
        **position,
    )
    base = Text(
        "Excavator on {at}. In hand: {hand}. Workers: {workers}. Robots: {robots}. "
        "Exhausted: {tired}.",
        "Excavatrice en {at}. En main : {hand}. Ouvriers : {workers}. Robots : {robots}. "
        "Épuisés : {tired}.",
        at=s.excavator,
        hand=[BOOK.word(die) for die in s.hand],
        workers=[join([at, BOOK.word(die)]) for at, die in sorted(s.workers.items())],
        robots=[f"{at} ({value})" for at, value in sorted(s.robots.items())],
        tired=sorted(s.exhausted),
    )
    symbols = [
        labelled(
            Text("Sky, column {c}", "Ciel, colonne {c}", c=column),
            [
                f"{c}{r} {sign}"
                for (c, r), sign in board.sky.items()
                if c == column and r > s.mothership
            ],
        )
        for column in COLUMNS
    ]
    key = Text(
        "(A number is an explosion, < and > are arrows, and M is a mothership symbol.)",
        "(Un nombre est une explosion, < et > des flèches, M un symbole du Vaisseau-mère.)",
    )
    dug = [
        room for room in dict.fromkeys(board.rooms.values()) if all(map(s.excavated, room.spaces))
    ]
    listed = Text("{at} {name} ({m:+}, cost {cost})", "{at} {name} ({m:+}, coût {cost})")
    open_rooms = [
        listed(at="-".join(r.spaces), name=room_name(r), m=r.modifier, cost=r.cost) for r in dug
    ]
    city = labelled(city_title(board), city_power(board))
    return [city, tracks, ships, base, labelled(Text("Rooms", "Salles"), open_rooms), *symbols, key]


def legend() -> list[tuple[Icon, Text]]:
    def room(kind: str, en: str, fr: str) -> tuple[Icon, Text]:
        return partial(art.room_icon, kind=kind, k=1.2), Text(en, fr)

    def sky(symbol: str, en: str, fr: str) -> tuple[Icon, Text]:
        return partial(art.sky_symbol, symbol=symbol), Text(en, fr)

    return [
        (
            partial(art.ship, colour="purple"),
            Text("Purple ship: always comes back", "Vaisseau violet : revient toujours"),
        ),
        (
            partial(art.ship, colour="white"),
            Text("White ship: gone once shot down", "Vaisseau blanc : parti une fois abattu"),
        ),
        (
            partial(art.ship, colour="purple", ghost=True),
            Text("Where a ship would land", "Où arriverait un vaisseau"),
        ),
        sky(
            "4",
            "Explosion: fighters of this value hit here",
            "Explosion : des chasseurs de cette valeur y frappent",
        ),
        sky(">", "Arrow: pushes a ship sideways", "Flèche : pousse un vaisseau de côté"),
        sky("M", "Brings the mothership down a row", "Fait descendre le Vaisseau-mère d'une ligne"),
        (
            partial(art.edge_action, action="white", amount=1),
            Text(
                "Sky's edge: the mothership's action on that row",
                "Bord du ciel : action du Vaisseau-mère à cette ligne",
            ),
        ),
        (art.skull, Text("Skull: you lose", "Crâne : vous perdez")),
        (
            art.next_price,
            Text("Price of the next research space", "Coût de la prochaine recherche"),
        ),
        (partial(art.worker, die="g4", size=24), Text("Grey worker", "Ouvrier gris")),
        (
            partial(art.worker, die="w4", size=24),
            Text(
                "White worker: then reroll the rest", "Ouvrier blanc : relancez ensuite les autres"
            ),
        ),
        (
            partial(art.robot, value=3, size=24),
            Text("Robot (askew when exhausted)", "Robot (de biais s'il est épuisé)"),
        ),
        (
            art.excavator,
            Text("Excavator: all behind it is dug", "Excavatrice : derrière elle, tout est creusé"),
        ),
        (
            art.gun,
            Text("AA gun: ships fall one less", "Canon antiaérien : une case de descente en moins"),
        ),
        (
            art.steps_badge,
            Text(
                "Steps to dig: the least die that reaches",
                "Pas à creuser : le plus petit dé qui y arrive",
            ),
        ),
        room(
            "energy",
            "Energy room; small, with a number: a room's cost",
            "Salle Énergie ; en petit, avec un nombre : coût d'une salle",
        ),
        room(
            "fighter",
            "Fighter room: shoots ships on explosions",
            "Salle Chasseurs : abat les vaisseaux sur les explosions",
        ),
        room(
            "research", "Research room: the way to win", "Salle Recherche : la voie de la victoire"
        ),
        room("robot", "Robot room: builds a blue die", "Salle Robot : construit un dé bleu"),
        (
            partial(art.modifier, amount=-1),
            Text(
                "Modifier: added to the room's value",
                "Modificateur : s'ajoute à la valeur de la salle",
            ),
        ),
    ]
