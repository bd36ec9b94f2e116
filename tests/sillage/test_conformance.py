import pytest
from hypothesis import strategies as st

from gamecore.kit.conformance import Conformance


class SillageConformance(Conformance):
    game = "sillage"

    def check_pieces(self, position, game):
        rows = [position["offer"], *position["hands"], *position["tables"], *position["won"]]
        rows += [*position["decks"].values(), *position["discards"].values()]
        rows.append([card for card in (position["planet"], *position["aliens"]) if card])
        cards = [card for row in rows for card in row]
        assert len(cards) == len(set(cards)) == 55 + 20 + 10 + 25
        assert set(cards) == set(game.pack.label)


class TestTwoPlayers(SillageConformance):
    setups = st.fixed_dictionaries(
        {"players": st.just(2), "rounds": st.sampled_from([5, 6]), "duel_threshold": st.booleans()}
    )


class TestThreePlayers(SillageConformance):
    setups = st.just({"players": 3})


@pytest.mark.slow
class TestFourPlayers(SillageConformance):
    setups = st.just({"players": 4})


@pytest.mark.slow
class TestFivePlayers(SillageConformance):
    setups = st.just({"players": 5})
