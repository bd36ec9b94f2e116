"""The public functions, and the list of games. Heavy layers load on first use."""

from gamecore.engine.registry import register

register("skies", "gamecore.skies.game:SKIES")
register("stellarium", "gamecore.stellarium.game:STELLARIUM")
register("sillage", "gamecore.sillage.game:SILLAGE")
