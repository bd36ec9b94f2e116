"""How the Skies networks were made. None of this is installed: run it from the repository.

expert.py    the command that teaches the expert, with selfplay.py and novice.py
levels.py    the command that learns the beginner's and the regular's chances, with watching.py
descent.py   the learning step that both use
twins.py     `greedy` and `apprentice` compiled, from greedy_twin.py and apprentice_twin.py
"""
