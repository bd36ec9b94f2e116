"""The few steps that `gamecore.skies.bots.fast` replaces with machine instructions."""

from gamecore.skies.bots.kernel.layout import Position


def lowest(bits: int) -> int:
    """The index of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


def count(bits: int) -> int:
    return bits.bit_count()


def copy(source: Position, target: Position) -> None:
    # Spelt out: the uncompiled bot does this for every move that it tries.
    target.phase, target.outcome, target.round = source.phase, source.outcome, source.round
    target.mothership, target.white_reserve = source.mothership, source.white_reserve
    target.ships, target.white = source.ships[:], source.white[:]
    target.waiting_purple, target.waiting_white = source.waiting_purple, source.waiting_white
    target.energy, target.research, target.damage = source.energy, source.research, source.damage
    target.excavator, target.boosted = source.excavator, source.boosted
    target.hand, target.greys, target.whites = source.hand, source.greys, source.whites
    target.worker_die, target.robot_value = source.worker_die[:], source.robot_value[:]
    target.workers, target.robots = source.workers, source.robots
    target.exhausted, target.built = source.exhausted, source.built
