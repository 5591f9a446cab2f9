import openpyxl

from moderator.decks.classes.class_list import CLASSES, KeptClass, Pupil
from moderator.decks.word_lists.kept import kept_deck
from tests.support.commands import as_json, printed, refusal

LIST = "Unit,Word,French\nUnit 1,kettle,thé\nUnit 2,pillow,oreiller\nUnit 3,ladder,échelle"


def targets(*arguments):
    return [card["target"] for card in as_json("deck", "check", *arguments)["cards"]]


def test_the_previews_choices_are_flags(tmp_path):
    (file := tmp_path / "words.csv").write_text(LIST, encoding="mac_roman")
    chosen = ["--encoding", "mac-roman", "--column", "french", "--unit", "unit 1", "--unit", "3"]
    assert targets(file, *chosen) == ["thé", "échelle"]
    assert 'words.csv: there is no column "9"' in refusal("deck", "check", file, "--column", 9)


def test_a_sheet_is_chosen_by_its_name(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["cat"])
    book.create_sheet("Farm").append(["hen"])
    book.save(tmp_path / "words.xlsx")
    assert targets(tmp_path / "words.xlsx", "--sheet", "farm") == ["hen"]


def test_the_choices_are_offered_and_the_words_are_hidden_until_asked_for(tmp_path):
    (file := tmp_path / "words.csv").write_text(LIST, encoding="utf-8")
    report = printed("deck", "check", file, "--keep", "Mine")
    assert "Units: Unit 1, Unit 2, Unit 3" in report and "Columns: 1 Unit, 2 Word" in report
    assert "kettle" not in report and "1. kettle" in printed("deck", "check", file, "--show")
    assert len(kept_deck("Mine").targets) == 3 and "replaced" not in report
    assert "replaced" in printed("deck", "check", file, "--keep", "Mine")


def test_a_doubt_is_printed_without_the_word_and_can_be_answered(tmp_path):
    (file := tmp_path / "words.txt").write_text("router\ntcp/ip\nmouse")
    (asked,) = as_json("deck", "check", file)["questions"]
    assert asked["line"] == 2 and asked["text"].endswith("If so, add --change part-2.")
    assert asked["text"] in printed("deck", "check", file) and "tcp" not in asked["text"]
    assert targets(file, "--change", "part-2") == ["router", "tcp", "mouse"]
    file.write_text("router\nmouse")
    assert as_json("deck", "check", file)["questions"] == []


def test_the_kit_asks_about_its_class(tmp_path):
    (file := tmp_path / "class.txt").write_text("Ann\nBo\nCy\nDi\nPoints Possible")
    arguments = "kit", "--class", file, "--output", tmp_path / "kit.html"
    report = as_json(*arguments)
    assert len(report["sets"][0]["players"]) == 4
    assert [
        (each["line"], '"Points Possible" a pupil?' in each["text"]) for each in report["questions"]
    ] == [(5, True)]
    assert len(as_json(*arguments, "--change", "pupil-5")["sets"][0]["players"]) == 5


def test_a_kept_class_plays_in_the_terminal():
    CLASSES.keep(
        "Club", KeptClass("Club", tuple(map(Pupil, ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"])))
    )
    started = as_json("play", "cluesome", "--class", "club", "--away", "Bo")
    assert list(started["scores"]) == ["Ann", "Cy", "Di", "Ed", "Flo"]
    assert "together" in refusal("play", "cluesome", "--class", "club", "--players", "Gus")
