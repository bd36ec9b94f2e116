"""Kept for a moment: the editor still reads YES_NO here."""

from gamecore.lessons import replies

YES_NO = [(label, reply) for reply, label in replies.YES_NO.items()]
