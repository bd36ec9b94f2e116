"""For the tests and the notebooks alike: nothing is saved by itself while they run."""

import os

os.environ["GAMECORE_AUTOSAVE"] = "off"
