import pytest

from gamecore.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder. Gives what it printed, or with `fails` its one line."""
    monkeypatch.chdir(tmp_path)

    def run(*words, fails=False):
        try:
            status = main(["--lang", "en", *map(str, words)])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        assert len(err.splitlines()) == fails
        assert "fault in gamecore" not in err
        return err if fails else out

    return run
