"""A pack as a spreadsheet saves it reads like a clean one, and a faulty one names its cell."""

import csv
import errno
import io
import re
import unicodedata
import zipfile
from pathlib import Path

import pytest

import gamecore
from gamecore.cli import main
from gamecore.engine.registry import rules_of
from gamecore.formats import sheets
from gamecore.formats.packs import PackFolder

SAMPLES = Path(__file__).parent / "samples"
PLANETS = [
    ["id", "name", "name_fr", "habitat", "red", "blue", "green"],
    *([f"p{n}", f"Moon; {n}, far", "Œil d’été", "forest", "3", "4", f"{n}"] for n in range(1, 6)),
]
EXPECTED = [
    dict(zip(PLANETS[0], [f"p{n}", f"Moon; {n}, far", "Œil d’été", "forest", 3, 4, n], strict=True))
    for n in range(1, 6)
]


def written(game, folder, lang="en", source=None):
    folder.mkdir()
    source = PackFolder(source or rules_of(game).bundled_folder(1))
    for name, content in source.read(rules_of(game).pack_model).files(lang).items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def sillage(tmp_path):
    return written("sillage", tmp_path / "mine")


def saved(rows, encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue().encode(encoding)


def changed(header=PLANETS[0], **words):
    swaps = {PLANETS[1][PLANETS[0].index(column)]: word for column, word in words.items()}
    return [
        header,
        *([swaps.get(cell, cell) for cell in row[:-1]] + row[-1:] for row in PLANETS[1:]),
    ]


def with_cell(row, column, cell):
    rows = [list(each) for each in PLANETS]
    rows[row - 1][PLANETS[0].index(column)] = cell
    return rows


def planets(folder, content):
    (folder / "planets.csv").write_bytes(content)
    return gamecore.new("sillage", pack=folder).pack.data()["planets"]


FRENCH = ["Identifiant", "Nom", "Nom français", "Milieu", "Rouge", "Bleu", "Vert"]
FORMS = {
    "clean": saved(PLANETS),
    "semicolons": saved(PLANETS, delimiter=";"),
    "tabs": saved(PLANETS, delimiter="\t"),
    **{name: saved(PLANETS, name) for name in ("utf-8-sig", "cp1252", "utf-16", "utf-16-be")},
    "crlf": saved(PLANETS, lineterminator="\r\n"),
    "cr": saved(PLANETS, lineterminator="\r"),
    "all quoted": saved(PLANETS, quoting=csv.QUOTE_ALL),
    "capitals": saved(changed([name.upper() for name in PLANETS[0]], habitat="FOREST")),
    "french": saved(changed(FRENCH, habitat="Forêt")),
    "blank rows": saved([[], *PLANETS[:2], [], [""] * 7, [" "], *PLANETS[2:], [""] * 7]),
    "title": saved([["My planets; red, blue"], ["Name", "Ada"], [], *PLANETS]),
    "sep line": b"sep=;\n" + saved(PLANETS, delimiter=";"),
    "decimals": saved(changed(red="3,0", blue="4.00")),
    "exponent": saved(changed(red="3,00E+00", blue=" +4\u00a0")),
    "accents apart": saved(changed(name_fr=unicodedata.normalize("NFD", "Œil d’été"))),
    "other order": saved([row[::-1] for row in PLANETS]),
    "margins": saved([["", *row, ""] for row in PLANETS]),
    "a column of one's own": saved([[*PLANETS[0], "Artist"], *([*r, "Ada"] for r in PLANETS[1:])]),
    "all at once": saved(
        [["Planètes"], [], *changed(FRENCH, habitat="FORÊT", red="3,0")],
        "cp1252",
        delimiter=";",
        lineterminator="\r\n",
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_spreadsheets_file_reads_like_a_clean_one(sillage, form):
    assert planets(sillage, FORMS[form]) == EXPECTED


def test_file_names_in_french_or_capitals_and_a_windows_toml(sillage):
    (sillage / "Planètes.TXT").write_bytes(saved(PLANETS, "utf-16", delimiter="\t"))
    with pytest.raises(gamecore.BadFile, match="Keep only one"):
        gamecore.new("sillage", pack=sillage)
    (sillage / "planets.csv").unlink()
    (sillage / "pack.toml").write_bytes('game = "Sillage"\r\nname = "Été"\r\n'.encode("utf-16"))
    pack = gamecore.new("sillage", pack=sillage / "pack.toml").pack
    assert (pack.name, pack.data()["planets"]) == ("Été", EXPECTED)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (with_cell(3, "habitat", "forrest"), r"row 3, column D \(habitat\).*mean 'forest'"),
        (with_cell(3, "habitat", "glase"), "In French: 'glace'"),
        ([["Title"], [], *with_cell(3, "red", "3,5")], r"row 5, column E \(red\).*whole.*'3,5'"),
        (with_cell(2, "blue", "100"), r"row 2, column F \(blue\) must be at most 99"),
        (with_cell(4, "name", ""), r"row 4, column B \(name\): this cell must not be empty"),
        (with_cell(2, "name", "a\x1b[2J"), r"row 2, column B \(name\).*control characters"),
        (with_cell(5, "id", "P1"), r"row 5, column A \(id\): two cards have the id p1"),
        (with_cell(1, "name_fr", "name_rf"), "row 1, column C .*mean 'name_fr'"),
        (with_cell(1, "blue", "Rouge"), r"row 1, column F \(Rouge\): red is already a column"),
        ([row[:-1] for row in PLANETS], "row 1: the column 'green' is missing"),
        ([*PLANETS[:2], [*PLANETS[2], "0"]], "row 3, column H: '0' stands under no heading"),
        ([PLANETS[1], PLANETS[0], *PLANETS[2:]], "row 1: this card stands above the header"),
        (PLANETS[:1], "row 1: no card"),
        (PLANETS[1:], "has no header"),
        (PLANETS + PLANETS[1:] * 200, "row 1001: a table takes at most 1000 rows"),
        ([*PLANETS, ["x"] * 201], "row 7: a row takes at most 200 cells"),
        (PLANETS + [[]] * 100_000, "100000 with the blank ones"),
        (with_cell(2, "name", "x" * 200_000), "row 2: .*far too long"),
        ([["x" * 1000]] * 5001, "larger than 5 MB"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_file_row_and_column(sillage, rows, cause):
    with pytest.raises(gamecore.BadFile, match=rf"mine: planets\.csv.*{cause}") as caught:
        planets(sillage, saved(rows))
    assert caught.value.text.say("fr") != caught.value.text.say("en")


def test_an_open_quotation_mark_swallows_no_card(sillage):
    with pytest.raises(gamecore.BadFile, match="row 2: a quotation mark"):
        planets(sillage, b'id,name,habitat,red,blue,green\na,"A,cave,1,1,1\nb,B,cave,1,1,1\n')


@pytest.mark.parametrize(
    ("game", "file", "old", "new", "cause"),
    [
        ("sillage", "aliens.csv", "cave,1,2", "cave,2,1", r"row 2, column F \(home_value\)"),
        (
            "stellarium",
            "tiles.csv",
            "t02,",
            "t01,",
            r"row 3, column A \(id\).*two cards have the id t01",
        ),
        ("stellarium", "planets.csv", "start,,", "start,2,", r"row 2, column E \(pile\)"),
        ("skies", "pack.toml", "[5, 1, 3, 11]", "[5, 0]", "line 17, sky.1.easy.research.1 must"),
        ("skies", "pack.toml", 'upper = "A"', 'upper = "Z"', r"line \d+, city.roswell.upper"),
        ("skies", "pack.toml", "hits = 3", "hit = 3", r"line \d+.*mean 'hits'"),
        ("skies", "pack.toml", "format = 1", "format =", "not valid TOML.*line 1"),
        ("sillage", "pack.toml", "format = 1", "format = 2", "format 2.*Upgrade"),
        ("skies", "pack.toml", "format = 1", "a." * 5000 + "a = 1", "200 dots"),
        ("skies", "pack.toml", "format = 1", "a = " + "[" * 5000, "nested"),
        ("skies", "pack.toml", "format = 1", "#" * 200_000, "at most 200000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_each_game_points_at_the_place(tmp_path, game, file, old, new, cause):
    path = written(game, tmp_path / "mine") / file
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))
    with pytest.raises(gamecore.BadFile, match=f"{file}.*{cause}"):
        gamecore.new(game, pack=path.parent)


def test_another_games_pack_or_a_missing_table(sillage):
    with pytest.raises(gamecore.BadSetup, match="for 'sillage', not 'stellarium'"):
        gamecore.new("stellarium", pack=sillage)
    (sillage / "aliens.csv").rename(sillage / "aliens.xlsx")
    with pytest.raises(gamecore.BadFile, match=r"aliens\.xlsx: It cannot be read as a workbook"):
        gamecore.new("sillage", pack=sillage)
    (sillage / "aliens.xlsx").rename(sillage / "aliens.numbers")
    with pytest.raises(gamecore.BadFile, match=r"aliens\.csv is missing.*\.xlsx or \.ods"):
        gamecore.new("sillage", pack=sillage)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])
def test_format_1_opens_and_is_written_out_unchanged(tmp_path, game, lang):
    for source in (SAMPLES / f"{game}-pack-1", rules_of(game).bundled_folder(1)):
        copy = written(game, tmp_path / source.name, lang, source)
        assert gamecore.new(game, pack=copy).pack.data() == rules_of(game).load_pack(source).data()


def test_the_released_skies_pack_never_changes():
    sample = gamecore.new("skies", pack=SAMPLES / "skies-pack-1").pack
    assert sample.data() == rules_of("skies").bundled_pack(1).data()


@pytest.mark.parametrize("name", ["=1+1", "+33", "-x", "@SUM(A1)", "007", "1-2", "'=1+1"])
def test_a_name_that_a_spreadsheet_would_compute_stays_text(sillage, tmp_path, name):
    assert planets(sillage, sheets.to_csv(with_cell(2, "name", name), "en"))[0]["name"] == name
    copy = written("sillage", tmp_path / "copy", "fr", sillage)
    content = (copy / "planets.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfid;name;")
    assert f"\r\np1;'{name};Œil d’été;forest;3;4;1\r\n".encode() in content
    assert gamecore.new("sillage", pack=copy).pack.planets[0].name == name


def test_a_formula_typed_as_text_is_read_as_it_stands(sillage):
    assert planets(sillage, saved(with_cell(2, "name", "=1+1")))[0]["name"] == "=1+1"


def test_a_mac_table_is_read_and_its_accents_are_put_up_for_checking(sillage, capsys):
    text = (sillage / "planets.csv").read_text("utf-8-sig")
    names = [planet["name_fr"] for planet in planets(sillage, text.encode("mac_roman"))]
    assert {"Pélagos", "Boréal", "Clémence"} <= set(names)
    assert main(["--lang", "en", "pack", "check", str(sillage)]) == 0
    (doubt,) = [line for line in capsys.readouterr().out.splitlines() if "Unicode" in line]
    assert all(word in doubt for word in ("planets.csv", "Mac Roman", "Pélagos", "Clémence"))


def test_a_column_that_is_left_out_is_put_up_for_checking(sillage, capsys):
    assert main(["--lang", "en", "pack", "check", str(sillage)]) == 0
    assert "lacks" not in capsys.readouterr().out
    (sillage / "planets.csv").write_bytes(saved([row[:2] + row[3:] for row in PLANETS]))
    assert main(["--lang", "en", "pack", "check", str(sillage)]) == 0
    assert "planets.csv lacks the column name_fr" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "It is empty"), ("name = 'mine'", "game is missing"), ("```toml\n```", "the ``` lines")],
)
def test_a_pack_toml_that_names_no_game(sillage, capsys, text, cause):
    (sillage / "pack.toml").write_text(text)
    assert main(["--lang", "en", "pack", "check", str(sillage)]) != 0
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#NOM ?", "#VALEUR!", "#DIV/0!", "Err:502"])
def test_a_spreadsheets_error_is_no_name(sillage, error):
    with pytest.raises(gamecore.BadFile, match=r"row 3, column B \(name\).*spreadsheet's error"):
        planets(sillage, saved(with_cell(3, "name", error)))


def workbook(folder, suffix, old="", new=""):
    """The sample has a title and a margin. The .xlsx has a sheet of notes too."""
    (folder / "planets.csv").unlink(missing_ok=True)
    source = zipfile.ZipFile(SAMPLES / "workbooks" / f"planets.{suffix}")
    with source, zipfile.ZipFile(folder / f"planets.{suffix}", "w") as copy:
        for name in source.namelist():
            copy.writestr(name, re.sub(old.encode(), new.encode(), source.read(name), count=1))
    return gamecore.new("sillage", pack=folder).pack.data()["planets"]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_workbook_reads_like_a_clean_table(sillage, suffix):
    assert workbook(sillage, suffix) == EXPECTED


@pytest.mark.parametrize(
    ("suffix", "old", "new", "cause"),
    [
        ("xlsx", '<c r="F5".*?</c>', '<c r="F5"><v>3.5</v></c>', r"row 5, column F \(red\).*whole"),
        ("xlsx", '<c r="D5".*?</c>', '<c r="D5" t="e"><v>#REF!</v></c>', "cell D5 holds.*error"),
        ("xlsx", 'name="Plan[^"]*"', 'name="Cards"', "Notes and Cards. Call the one"),
        ("xlsx", '<c r="H8"', '<c r="XFD1048576"', "cannot be read as a workbook"),
        ("ods", "><text:p>Moon", ' calcext:value-type="error"><text:p>#REF!', "#REF!.*error"),
        ("ods", "forest", "forrest", r"row 4, column E \(habitat\)"),
    ],
)
def test_a_workbooks_fault_is_named(sillage, suffix, old, new, cause):
    with pytest.raises(gamecore.BadFile, match=rf"planets\.{suffix}.*{cause}"):
        workbook(sillage, suffix, old, new)


def test_a_bad_id_is_explained_in_words(tmp_path):
    path = written("stellarium", tmp_path / "mine") / "tiles.csv"
    path.write_bytes(path.read_bytes().replace(b"t02,", b"t/2,"))
    with pytest.raises(gamecore.BadFile, match=r"row 3.*'t/2' will not do. Use up to 24 letters"):
        gamecore.new("stellarium", pack=path.parent)


def test_a_pack_write_that_fails_can_be_tried_again(tmp_path, monkeypatch):
    def full_disk(source, target):
        if Path(target).name == "planets.csv":
            raise OSError(errno.ENOSPC, "No space left on device")
        Path(source).rename(target)

    command = ["pack", "write", "sillage", str(tmp_path / "mine")]
    with monkeypatch.context() as patch:
        patch.setattr("os.replace", full_disk)
        assert main(command) == 1
    assert not (tmp_path / "mine").exists()
    assert main(command) == 0
