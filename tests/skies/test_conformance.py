from hypothesis import strategies as st

from gamecore.kit.conformance import Conformance


class TestSkies(Conformance):
    game = "skies"
    setups = st.fixed_dictionaries(
        {
            "city": st.sampled_from(["roswell", "new-york", "washington"]),
            "damaged": st.booleans(),
            "threat": st.integers(0, 4),
        }
    )

    def check_pieces(self, position, game):
        assert len(position["purple"]) + position["waiting_purple"] == 5
        assert len(position["white"]) + position["waiting_white"] <= 4
        assert min(position["waiting_purple"], position["waiting_white"], position["energy"]) >= 0
        ships = position["purple"] + position["white"]
        assert len(set(ships)) == len(ships)
        dice = [*position["hand"], *position["to_roll"], *position["workers"].values()]
        colours = sorted(die[0] for die in dice)
        if position["phase"] in ("roll", "dice"):
            assert colours == list("gggww")
        assert len({space[0] for space in position["workers"]}) == len(position["workers"])
        assert len(position["robots"]) <= 2
        assert not position["robots"].keys() & position["workers"].keys()
