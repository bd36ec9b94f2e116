"""Whether all the text of a scene can be read: `assert not faults(scene)`."""

from gamecore.draw.shapes import Label, bounds, flatten


def faults(scene, may_be_cut=()):
    """`may_be_cut` has the beginnings of texts that may end in "…"."""
    found = []
    for label in (shape for shape in flatten(scene.shapes) if isinstance(shape, Label)):
        if label.size < 12:
            found.append(f"{label.text!r} is {label.size:g} pixels high")
        if label.cut and not label.text.startswith(tuple(may_be_cut)):
            found.append(f"{label.text!r} is cut")
        if not label.angle and not scene.frame.grown(2).holds(bounds(label)):
            found.append(f"{label.text!r} is off the scene")
    return found
