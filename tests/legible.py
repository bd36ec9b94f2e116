"""Whether all the text of a scene can be read: `assert not faults(scene)`."""

from gamecore.draw.scene import PHONE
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


def faults_on_a_phone(scene, may_be_cut=()):
    """The same, once the scene is shrunk to the room that a phone has."""
    zoom = min(1, PHONE / scene.width)
    sizes = {s.text: s.size * zoom for s in flatten(scene.shapes) if isinstance(s, Label)}
    small = [f"{text!r} shrinks to {size:.1f} pixels" for text, size in sizes.items() if size < 12]
    return faults(scene, may_be_cut) + small
