from gamecore.kit.pig import *  # noqa: F403
