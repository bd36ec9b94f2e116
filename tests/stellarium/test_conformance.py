import random
from collections import Counter

from hypothesis import strategies as st

import gamecore
from gamecore.kit.conformance import Conformance, play_at_random, states_of
from gamecore.stellarium.bots.greedy import policy


class TestStellarium(Conformance):
    game = "stellarium"
    setups = st.fixed_dictionaries({"element_die": st.sampled_from([4, 6])})

    def played(self, data, seed):
        """A third of the moves are random. All-random players recycle for a thousand moves."""
        rng = random.Random(seed)
        game = gamecore.new(self.game, seed=seed, **data.draw(self.setups))
        while moves := game.legal_moves():
            game.play(rng.choice(moves) if rng.random() < 1 / 3 else policy(game.state, moves))
        return game, rng

    def test_all_random_play_ends_and_conserves_pieces(self):
        for seed in range(3):
            game = play_at_random(gamecore.new(self.game, seed=seed), random.Random(seed))
            for state in states_of(game):
                self.check_pieces(self.rules.position(state), game)

    def check_pieces(self, position, game):
        seats = position["players"]
        beings = [being for seat in seats for being in seat["entities"]]
        tiles = position["bag"] + position["discards"] + position["drawn"]
        tiles += [tile for seat in seats for tile in seat["hand"] + seat["powers"]]
        tiles += [being[place] for being in beings for place in ("tile", "curse") if place in being]
        tiles += position["collision"]["tiles"] if position["collision"] else []
        assert sorted(tiles) == [f"t{number:02}" for number in range(1, 50)]

        # The deck, the piles and the reserve are whatever a position does not list.
        entities = position["display"] + position["under"] + position["gone"]
        planets = position["planets"] + [planet for seat in seats for planet in seat["planets"]]
        for cards in (entities + [being["id"] for being in beings], planets):
            assert len(set(cards)) == len(cards)
        tokens = Counter(position["returned"] + seats[0]["tokens"] + seats[1]["tokens"])
        assert tokens <= Counter({0: 10, 1: 16, 2: 10})

        for element in ("fire", "water", "metal", "gas"):
            assert sorted(seat["board"][element] for seat in seats) in ([1, 1], [0, 2])
            assert all(seat["loose"][element] >= 0 for seat in seats)
        for seat in seats:
            homes = [being["planet"] for being in seat["entities"] if being["planet"]]
            assert len(set(homes)) == len(homes) and set(homes) <= set(seat["planets"])
