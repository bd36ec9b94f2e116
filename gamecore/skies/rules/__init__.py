"""The rules of Under Falling Skies. Read the files in this order, beside the rule text.

pieces.py      § 2  the dice and the ships
board.py       § 2  the sky, the base and its rooms
state.py            all that changes during a game
ending.py      § 3  the one way to win, and the two ways to lose
setup.py       § 4  the start of a game; § 7, the threat and the rematch
dice.py        § 5  phase 1: roll the workers and place them
sky.py         § 5  how the ships come down after each die
rooms.py       § 5  phase 2: resolve the rooms
mothership.py  § 5  phase 3: the mothership descends, acts and drops ships
robots.py      § 5  the blue dice
cities.py           the cities' powers, which are printed on their tiles
notation.py         how the words of a move are typed

Each `log("kind", ...)` and `refuse("rule", ...)` has its sentence in `data/messages.toml`.
"""
