"""For the tests and the notebooks alike: nothing is saved by itself while they run."""

import os
from pathlib import Path

os.environ["GAMECORE_AUTOSAVE"] = "off"


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """The French lessons have the English ones' code, so only their first games run again."""
    french = collection_path.is_relative_to(Path(__file__).parent / "notebooks/fr")
    if french and collection_path.suffix == ".ipynb" and collection_path.stem != "00_first_game":
        return True
    return None
