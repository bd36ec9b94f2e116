import pytest

from gamecore.store import BrowserStore, FolderStore, Store, store


class Browser:
    """Does what `storage.js` does with localStorage."""

    def __init__(self):
        self.items, self.tabs, self.full = {}, [], False

    def open(self, tab):
        self.tabs.append(tab)
        tab.connect(lambda changes: self.keep(tab, changes))
        tab.receive(dict(self.items), whole=True)
        return tab

    def keep(self, writer, changes):
        refused = {
            key for key, new in changes.items() if self.full and new and key not in self.items
        }
        changes = {key: None if key in refused else new for key, new in changes.items()}
        self.items = {key: item for key, item in (self.items | changes).items() if item}
        for tab in self.tabs:
            tab.receive(
                changes, refusal="QuotaExceededError" if refused and tab is writer else None
            )


@pytest.fixture(params=["memory", "disk", "browser"])
def visit(request, tmp_path):
    browser, memory = Browser(), Store()
    return {
        "memory": lambda: memory,
        "disk": lambda: FolderStore(tmp_path / "saves"),
        "browser": lambda: browser.open(BrowserStore()),
    }[request.param]


def test_two_tabs_lose_nothing_and_hear_of_each_other(visit):
    first, second, heard = visit(), visit(), []
    assert first.entries("work/") == [] and first.get("work/a") is None
    first.listeners.append(lambda: heard.append(first.get("work/b")))
    first.put("work/a", "é")
    second.put("work/b", "2")
    first.poll()
    assert heard[-1] == "2"
    first.put("game-1", "3")
    second.put("game-2", "4")
    second.delete("game-1")
    tomorrow = visit()
    assert {entry[:2] for entry in tomorrow.entries("work/")} == {("work/a", "é"), ("work/b", "2")}
    assert [entry.key for entry in tomorrow.entries()] == ["game-2"]
    assert tomorrow.problem is None


def test_what_is_written_before_the_browser_answers_joins_what_it_held():
    browser, tab = Browser(), BrowserStore()
    browser.items["old"] = ("1", 5.0)
    tab.put("new", "2")
    assert not tab.ready and tab.get("new") == "2"
    browser.open(tab)
    assert tab.ready and [entry.key for entry in tab.entries()] == ["new", "old"]
    assert set(browser.items) == {"old", "new", "learner.txt"}


def test_a_full_browser_is_reported_and_tried_again():
    browser = Browser()
    tab, browser.full = browser.open(BrowserStore()), True
    tab.put("a", "1")
    assert tab.get("a") == "1" and "storage is full" in str(tab.problem)
    browser.full = False
    tab.put("b", "2")
    assert tab.problem is None and set(browser.items) == {"a", "b", "learner.txt"}


def test_a_closed_folder_is_reported_and_what_it_refused_is_kept(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    kept = FolderStore(tmp_path)
    kept.put("old", "1")
    with monkeypatch.context() as closed:  # a real mode of 000 would not stop root
        closed.setattr("os.scandir", refuse)
        closed.setattr("os.replace", refuse)
        assert kept.entries() == [] and "cannot be read (Permission denied)" in str(kept.problem)
        kept.put("new", "2", replacing="old")
        assert kept.get("new") == "2" and "save failed" in str(kept.problem)
        assert (tmp_path / "old").exists(), "its replacement is not safe yet"
    kept.put("newer", "3")
    assert kept.problem is None and {path.name for path in tmp_path.iterdir()} == {"new", "newer"}


def test_each_learner_has_their_own_keys_and_can_come_back(visit):
    first, second = visit(), visit()
    first.put("work/a", "Ada's")
    ada = first.learner
    first.hand_over()
    second.poll()
    assert second.get("work/a") is None
    second.put("work/a", "Bob's")
    second.put("/language", "fr")
    tomorrow = visit()
    assert [entry[:2] for entry in tomorrow.entries("work/")] == [("work/a", "Bob's")]
    assert tomorrow.learners() == {ada, second.learner}
    tomorrow.hand_over(ada)
    assert (tomorrow.get("work/a"), tomorrow.get("/language")) == ("Ada's", "fr")


def test_what_is_written_before_the_browser_answers_is_the_present_learners():
    browser, early = Browser(), BrowserStore()
    browser.open(BrowserStore()).hand_over()
    early.put("work/a", "1")
    browser.open(early)
    assert early.get("work/a") == "1" and "work/a" not in browser.items


def test_a_full_browser_still_hands_over_and_deletes():
    browser = Browser()
    tab = browser.open(BrowserStore())
    tab.put("work/a", "1")
    tab.put("/old", "1")
    browser.full = True
    tab.put("work/refused", "2")
    tab.hand_over()
    tab.delete("/old")
    reloaded = browser.open(BrowserStore())
    assert reloaded.entries("work/") == [] and reloaded.get("/old") is None
    assert not tab.all_kept


def test_where_saves_go(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("GAMECORE_AUTOSAVE", "~/saves")
    store().put("work/name.txt", "Zoé")
    assert (tmp_path / "saves/work/name.txt").read_text("utf-8") == "Zoé"
    monkeypatch.setenv("GAMECORE_AUTOSAVE", "OFF")
    assert store().where == "memory"
    monkeypatch.delenv("GAMECORE_AUTOSAVE")
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://127.0.0.1/voila/render/a.ipynb")
    assert store().where == "browser"
