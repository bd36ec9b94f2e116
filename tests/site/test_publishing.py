"""Putting a new site in the place of the last one."""

import errno
from pathlib import Path

import pytest

from gamecore.cli import main
from gamecore.site.building import publish
from gamecore.words.errors import GameError


def held_by(folder):
    found = (path for path in folder.rglob("*") if path.name != ".gamecore-site")
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in found}


def test_a_folder_in_use_is_left_alone(material, capsys):
    assert main(["--lang", "en", "site", str(material)]) == 1
    assert "already in use" in capsys.readouterr().err


def test_a_rebuild_replaces_only_what_a_build_wrote(tmp_path):
    publish({"changed": b"1", "class/zoe/dropped": b"1"}, tmp_path)
    (tmp_path / "CNAME").write_text("mine")
    publish({"changed": b"2", "added": b"2"}, tmp_path)
    assert held_by(tmp_path) == {"changed": b"2", "added": b"2", "CNAME": b"mine"}
    with pytest.raises(GameError, match="CNAME"):
        publish({"CNAME": b"ours"}, tmp_path)
    assert (tmp_path / "CNAME").read_text() == "mine"


@pytest.mark.parametrize("room", range(5))
def test_a_full_disk_leaves_the_last_site_whole_and_is_named(tmp_path, monkeypatch, room):
    publish({"a": b"old", "b": b"old", "gone": b"old"}, tmp_path)
    before, write, writes = held_by(tmp_path), Path.write_bytes, iter(range(room))

    def until_full(path, content):
        if next(writes, None) is None:
            write(path, content[:1])
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    new = {"a": b"new", "b": b"new", "more/c": b"new"}
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", until_full)
        with pytest.raises(GameError, match="No space left") as refused:
            publish(new, tmp_path)
    assert str(refused.value).startswith(f"{tmp_path}:") and held_by(tmp_path) == before
    publish(new, tmp_path)
    assert held_by(tmp_path) == {**new, "more": False}
