"""The French notebooks are made from the English ones, and are never out of step with them."""

import nbformat
import pytest

from tools import translate_notebooks as translate


def sources(notebook):
    return [(cell.cell_type, cell.source) for cell in notebook.cells]


@pytest.mark.parametrize("english", translate.english_notebooks(), ids=lambda path: path.stem)
def test_the_french_notebook_is_what_the_catalogue_makes(english):
    saved = nbformat.read(translate.french_path(english), as_version=4)
    assert sources(saved) == sources(translate.translated(english)), "run `make notebooks`"
    assert any(cell.source.endswith(translate.CREDIT) for cell in saved.cells)


def test_every_french_notebook_has_an_english_one():
    found = {p for p in translate.FRENCH.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts}
    assert found == set(map(translate.french_path, translate.english_notebooks()))


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.setattr(translate, "NOTEBOOKS", tmp_path)
    path = tmp_path / "lesson.ipynb"
    key = translate.fingerprint("Roll the dice.")
    catalogue = f'[prose]\n{key} = "Lancez les dés."\n[code]\n"Wins" = "Victoires"'
    path.with_suffix(".fr.toml").write_text(catalogue, "utf-8")

    def with_prose(prose):
        code = nbformat.v4.new_code_cell('import gamecore\n\nWins = "Wins"')
        cells = [nbformat.v4.new_markdown_cell(prose), code]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
        return path

    return with_prose


def test_prose_and_strings_are_translated_and_code_is_not(lesson):
    prose, code = translate.translated(lesson("Roll\nthe dice.")).cells
    assert prose.source.startswith("Lancez les dés.")
    assert code.source == 'import gamecore\n\ngamecore.set_language("fr")\nWins = "Victoires"'


def test_a_changed_paragraph_needs_a_new_translation(lesson):
    with pytest.raises(translate.Untranslated, match="Roll two dice"):
        translate.translated(lesson("Roll two dice."))
