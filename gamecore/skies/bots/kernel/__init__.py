"""The rules of Under Falling Skies a second time, written for speed.

This is plain Python in the subset that Numba compiles: integers and fixed-size lists, changed in
place, with no events and no checks. `fast/` compiles it; the expert bot runs it as it is.
Read `skies/rules/` instead: tests hold this copy to them, move by move.
"""
