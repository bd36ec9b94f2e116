from gamecore.kit.conformance import *  # noqa: F403
