"""A round, in order: `planet`, `aliens`, `hands`, `play`, `implant`.

Each phase's `advance` works out what is due next, and hands over to the next phase when it is done.
"""
