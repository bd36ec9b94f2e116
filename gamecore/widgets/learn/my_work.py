"""A learner's own page: what they have done, and the one file that they hand in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, cast

import ipywidgets as w

from gamecore.classroom import live
from gamecore.classroom.attempts import file_stem, same_name, tidy_name, work_from_bytes
from gamecore.classroom.journal import journal as journal
from gamecore.classroom.put_aside import PutAside, put_aside
from gamecore.draw.scene import Scene
from gamecore.formats import files
from gamecore.lessons.exercises import Exercise, exercise_from_bytes
from gamecore.store import store
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.ask_first import AskFirst
from gamecore.widgets.frame.base import Panel, grow, row, show_if, style_if
from gamecore.widgets.frame.download_link import DownloadLink
from gamecore.widgets.frame.following import follow
from gamecore.widgets.frame.tabs import Tabs
from gamecore.widgets.learn.my_mistakes import MyMistakes
from gamecore.widgets.learn.my_work_list import work_list
from gamecore.widgets.play.storage_offer import StorageOffer
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase, quote

TITLE = phrase("classroom.my-work")
WidgetFor = Callable[[Exercise], Panel]


class _WithTabs(Protocol):
    tabs: Tabs
    my_work: MyWork
    work_tab: _WorkTab


def add_tab(host: Panel, widget_for: WidgetFor | None = None) -> None:
    """Offer the page among a panel's `tabs`. It is built, as `my_work`, when first opened."""
    cast(_WithTabs, host).work_tab = _WorkTab(host, widget_for)


class _WorkTab:
    def __init__(self, host: Panel, widget_for: WidgetFor | None) -> None:
        self._host, self._widget_for, self._holder = host, widget_for, w.VBox()
        self._tabs = cast(_WithTabs, host).tabs
        self._tabs.add("work", TITLE, self._holder, self._fill)
        if store().where == "browser":
            follow(store(), self._remind)
            self._remind()

    def _fill(self) -> None:
        if not self._holder.children:
            page = cast(_WithTabs, self._host).my_work = MyWork(self._widget_for, self._host)
            self._holder.children = [page.widget]

    def _remind(self) -> None:
        """Safari erases what a site has stored after seven days without a visit."""
        at_risk, tab = not (live.is_seated() or journal().is_downloaded), self._tabs.buttons["work"]
        tab.tooltip = phrase("classroom.not-downloaded").say(self._host.lang) * at_risk
        style_if(tab, "gc-not-downloaded", at_risk)


def _exercise_upload(panel: Panel, host: Panel, widget_for: WidgetFor) -> w.FileUpload:
    """A control of `panel` that shows the exercise of a file in `host`'s place."""

    def show(name: str, content: bytes) -> None:
        host.visit(widget_for(exercise_from_bytes(name, content)), phrase("classroom.back"))

    return panel.upload(phrase("classroom.open-exercise-file"), show)


class ExerciseOpener(Panel):
    description = "gamecore exercise, from a file"

    def __init__(self, widget_for: WidgetFor) -> None:
        super().__init__()
        self.file, self._text = _exercise_upload(self, self, widget_for), grow(w.HTML())
        self.lay_out(row(self._text, self.file), self.notice)

    def heading(self) -> list[Text | str]:
        return [phrase("classroom.choose-file")]

    def picture(self) -> Scene:
        return Scene(height=0)

    def refresh(self) -> None:
        self._text.value = markup.block("gc-prompt", self.heading()[0], self.lang)


class MyWork(Panel):
    """`host` is the board under which it is shown, if any."""

    description = "gamecore work"

    def __init__(self, widget_for: WidgetFor | None = None, host: Panel | None = None) -> None:
        super().__init__()
        self.journal, self._name_seen = journal(), ""
        self.name_box = self.label(w.Text(), phrase("classroom.your-name"))
        self.watch(self.name_box, self.journal.rename)
        self.download = DownloadLink(self, self.journal.downloaded)
        self.link, self.list, self._kept = self.download.widget, w.HTML(), w.HTML()
        self.earlier_file = self.upload(phrase("classroom.add-my-earlier-work"), self._add_earlier)
        self.afresh_button = self.button(phrase("classroom.next-learner"), self._ask_afresh)
        self.question, self.storage_offer = AskFirst(self), StorageOffer(self)
        self.earlier = _EarlierLearners(self)
        self.mistakes = MyMistakes(self, host or self)
        opening = [_exercise_upload(self, host or self, widget_for)] if widget_for else []
        self.lay_out(
            self.storage_offer.widget,
            row(self.name_box, grow(self.link)),
            self._kept,
            row(
                self.mistakes.button,
                *opening,
                self.earlier_file,
                self.afresh_button,
                self.earlier.button,
            ),
            self.earlier.widget,
            self.question.widget,
            self.notice,
            self.list,
        )
        # A download link holds its file, and must not go stale while another lesson is played.
        self.follow_store()

    def confirm(self, question: Text, yes: Text, action: Callable[[], object]) -> None:
        self.question.ask(question, (phrase("classroom.no"), lambda: None), (yes, action))

    def start_afresh(self) -> None:
        self.question.withdraw()

    def _add_earlier(self, file: str, content: bytes) -> None:
        faults: list[Text] = []
        try:
            work = work_from_bytes(content, faults.append)
        except GameError as error:
            raise files.in_file(file, error.text) from error

        def add() -> None:
            self.journal.adopt(work)
            added = phrase("classroom.is-added", file=file, learner=quote(work.learner))
            self.tell(join([added, *faults[:3]]), "" if faults else "right")

        self.question.withdraw()
        mine = self.journal.work()
        if same_name(work.learner, mine.learner) or not (mine.learner or mine.attempts):
            add()
        else:
            doubt = phrase("classroom.someone-else", file=file, other=quote(work.learner))
            self.confirm(doubt, phrase("classroom.yes-mine"), add)

    def _ask_afresh(self) -> None:
        def hand_over() -> None:
            self.journal.store.hand_over()
            self.tell(phrase("classroom.handed-over"), "right")

        self.confirm(phrase("classroom.sure"), phrase("classroom.yes-start-afresh"), hand_over)

    # Showing

    def heading(self) -> list[Text | str]:
        return [TITLE, phrase("classroom.my-work-intro")]

    def picture(self) -> Scene:
        return Scene(height=0)

    def refresh(self) -> None:
        work, lang = self.journal.work(), self.lang
        # Only a name changed elsewhere may replace what is being typed here.
        if work.learner not in (self._name_seen, tidy_name(self.name_box.value)):
            self.name_box.value = work.learner
        self._name_seen = work.learner
        if work.learner:
            name = f"{file_stem(work.learner) or 'my'}-work.json"
            label = phrase("classroom.download-my-work")
            self.download.offer(label, name, work.to_json().encode())
        else:
            self.link.value = markup.block("gc-quiet", phrase("classroom.name-first"), lang)
        self._kept.value = markup.block("", self._whereabouts(), lang)
        self.list.value = work_list(self.journal, lang)
        for part in (self.storage_offer, self.earlier, self.question):
            part.refresh()

    def _whereabouts(self) -> Text:
        kept = self.journal.store
        if not kept.all_kept:
            on_its_way = kept.where == "browser" and not kept.problem
            return phrase("classroom.not-confirmed" if on_its_way else "classroom.in-memory")
        if kept.where == "disk":
            return phrase("classroom.on-disk")
        if live.is_seated():
            return phrase("live.nothing-to-hand-in")
        warnings = [] if self.journal.is_downloaded else [phrase("classroom.download-it")]
        return join([phrase("classroom.in-browser"), *warnings])


class _EarlierLearners:
    """On a shared computer: their files, their way back, and the only way to delete their work."""

    def __init__(self, page: MyWork) -> None:
        self._page, self._store, self._is_open = page, page.journal.store, False
        self._found: dict[str, PutAside] = {}
        self.choice, self.link = page.dropdown(phrase("classroom.column-learner"), []), w.HTML()
        self.back_button = page.button(phrase("classroom.that-is-me"), self._ask_to_go_back)
        self.delete_button = page.button(phrase("classroom.delete"), self._ask_to_delete)
        self.button = page.button(phrase("classroom.earlier-learners"), self._toggle)
        self.widget = row(self.choice, self.link, self.back_button, self.delete_button)

    def _toggle(self) -> None:
        self._is_open = not self._is_open

    def refresh(self) -> None:
        show_if(self.widget, self._is_open)
        style_if(self.button, "gc-open", self._is_open)
        if self._is_open:  # it reads every learner's folder
            self._fill()

    def _fill(self) -> None:
        page = self._page
        self._found = {e.learner or e.entries[0].key: e for e in put_aside(self._store)}
        page.offer(self.choice, [(_label(each), key) for key, each in self._found.items()])
        chosen = self._found.get(self.choice.value)
        self.link.value = markup.block("gc-quiet", phrase("classroom.nobody-earlier"), page.lang)
        if chosen:
            label, content = phrase("classroom.download-theirs"), chosen.work.to_json()
            self.link.value = markup.download(label, chosen.file_name, content, page.lang)
        show_if(self.choice, chosen)
        show_if(self.back_button, chosen and chosen.learner)
        show_if(self.delete_button, chosen)

    def _ask_to_go_back(self) -> None:
        if chosen := self._found.get(self.choice.value):
            question = phrase("classroom.go-back-to", who=_label(chosen))
            yes = phrase("classroom.yes-mine")
            self._page.confirm(question, yes, lambda: self._store.hand_over(chosen.learner))

    def _ask_to_delete(self) -> None:
        if chosen := self._found.get(self.choice.value):
            question = phrase("classroom.delete-for-good", who=_label(chosen))
            keys = [entry.key for entry in chosen.entries]
            yes = phrase("classroom.yes-delete")
            self._page.confirm(question, yes, lambda: self._store.delete(*keys))


def _label(earlier: PutAside) -> Text:
    return join([earlier.work.learner or phrase("classroom.no-name"), earlier.day], " · ")
