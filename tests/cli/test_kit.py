"""`moderator kit` and `moderator deck check`."""

import re
import shutil
import subprocess
from random import Random

import pytest

from moderator.decks.classes.class_list import CLASSES, KeptClass, Pupil
from moderator.decks.dealing.deck import built_in, pick
from moderator.decks.dealing.sets import load_set, saved_sets
from moderator.decks.word_lists.kept import keep_upload
from moderator.language import language_named
from moderator.words.sounds.pinyin import pinyin
from tests.support.browser import axe_violations, chromium
from tests.support.commands import as_json, printed, refusal

POINTS = {"a4": (595, 842), "letter": (612, 792)}
LONGEST = "pneumonoultramicroscopic silicovolcanoconiosis hospital ward"


@pytest.fixture(scope="module")
def page():
    if not shutil.which("pdftotext"):
        pytest.skip("reading a PDF needs Poppler")
    with chromium() as browser:
        yield browser.new_page()


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # How a kit falls on its pages may depend on its words.
    monkeypatch.setattr("moderator.decks.dealing.drawing.SystemRandom", lambda: Random(1))


def on_paper(page, file):
    """Each page's text without its spaces, and the paper's size."""
    page.goto(file.as_uri())
    page.pdf(path=(pdf := file.with_suffix(".pdf")), prefer_css_page_size=True)
    text = subprocess.check_output(["pdftotext", "-raw", pdf, "-"], encoding="utf-8")
    size = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf.read_bytes())
    pages = ["".join(each.split()) for each in text.split("\f")[:-1]]
    return pages, tuple(round(float(side)) for side in size.groups())


@pytest.mark.parametrize(
    ("code", "paper", "more", "count"),
    [
        ("en", "a4", [], 5),
        ("zh-Hans", "letter", [], 5),
        ("en", "letter", ["--large-print"], 9),
        ("zh-Hans", "a4", ["--large-print"], 9),
    ],
)
def test_a_set_prints_with_its_key_on_a_page_of_its_own(page, tmp_path, code, paper, more, count):
    report = as_json("kit", "--language", code, "--paper", paper, *more)
    (cover, *middle, key), size = on_paper(page, tmp_path / report["file"])
    assert size == POINTS[paper]
    # A cover in large print may run on to a second page.
    assert count <= len(middle) + 2 <= count + bool(more)
    assert "100%" in cover and report["sets"][0]["code"] in key
    for target in load_set(report["sets"][0]["code"]).targets:
        word = target.word.replace(" ", "")
        assert word in "".join(middle) and word in key and target.collision in key
    title = language_named(code).say("kit.duplicates.key.title").replace(" ", "")
    assert title in key and title not in "".join(middle)


def test_cluesome_prints_five_cards_each_and_a_score_sheet(page, tmp_path):
    printed("kit", "cluesome", "--players", "Ann, Bo, Cy, Di, Ed, Flo, Gus")
    (_, *cards, rules, scores), _ = on_paper(page, tmp_path / "kit-cluesome.html")
    assert "".join(cards).count("Gus") == 5
    assert "5guessers,sothecluerfailswith3" in rules and "7Gus" in scores
    assert axe_violations(page) == []


def test_odd_words_and_names_stay_text_and_stay_on_their_cards(page, tmp_path):
    words = [LONGEST, "<script>x</script>", "W" * 20, "=1+1", "fish & chips", "🦊 fox"]
    (tmp_path / "words.txt").write_text("\n".join(["target", *words]), encoding="utf-8")
    report = as_json("kit", "--deck", "words.txt", "--players", "Ann, <b>Bo</b>, Cy, " + "W" * 40)
    page.goto((tmp_path / report["file"]).as_uri())
    assert axe_violations(page) == []
    page.emulate_media(media="print")
    assert sorted(page.locator(".word").all_inner_texts()) == sorted(words)
    assert page.locator("script").count() == 0
    spills = "e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1"
    assert page.locator(".cut-out li, .word").evaluate_all(f"all => all.filter({spills})") == []
    page.emulate_media(media="null")


def test_a_class_of_28_gets_five_sets_that_share_no_target(tmp_path):
    rows = [f"Pupil {n},{'English' if n < 18 else 'Chinese'}" for n in range(28)]
    (tmp_path / "class.csv").write_text("\n".join(["name,language", *rows]))
    sets = as_json("kit", "--class", "class.csv")["sets"]
    assert [each["size"] for each in sets] == [6, 6, 6, 5, 5]
    assert [each["language"] for each in sets] == ["en"] * 3 + ["zh-Hans"] * 2
    words = [target.word for each in sets for target in load_set(each["code"]).targets]
    assert len(set(words)) == len(words) == 40
    assert as_json("kit", "--list")["sets"] == sets


def test_easy_animals_print_with_their_pinyin(page, tmp_path):
    chosen = ("--language", "zh", "--topic", "animals", "--level", "easy")
    printed("kit", *chosen, "--pinyin", "--output", "kit.html")
    words = {target.word for target in saved_sets()[0].targets}
    assert words <= {each.word for each in pick(built_in("zh"), ["animals"], ["easy"]).targets}
    pages, _ = on_paper(page, tmp_path / "kit.html")
    assert len(pages) == 5
    assert all(word + pinyin(word).replace(" ", "") in pages[1] for word in words)


def test_a_kept_list_is_printed_by_its_name_and_an_unknown_one_is_refused():
    words = ["owl", "hen", "fox", "ant", "bee", "cat", "dog", "pig"]
    keep_upload("Week 1", "\n".join(words).encode())
    assert "Week 2" in refusal("kit", "--kept", "Week 2")
    assert "animals" in refusal("kit", "--topic", "dragons") and not saved_sets()
    printed("kit", "--kept", "week 1")
    assert {target.word for target in saved_sets()[0].targets} == set(words)


def test_a_kept_class_is_printed_by_its_name_without_those_who_are_away():
    names = ["Ann Lee", "Bo Ray", "Cy Fox", "Di Wu", "Ed Ash"]
    CLASSES.keep("8C", KeptClass("8C", tuple(map(Pupil, names))))
    assert as_json("kit", "--class", "8c", "--away", "Ann")["sets"][0]["players"] == names[1:]
    assert "The kept classes are: 8C" in refusal("kit", "--class", "9D")
    assert "Zed" in refusal("kit", "--class", "8C", "--away", "Zed")


def test_a_set_is_printed_again_by_its_code_until_it_is_deleted(tmp_path):
    code = as_json("kit", "--output", "first.html")["sets"][0]["code"]
    printed("kit", "--set", code.lower(), "--output", "again.html")
    assert (tmp_path / "again.html").read_bytes() == (tmp_path / "first.html").read_bytes()
    printed("kit", "--delete", code)
    assert f"No printed set has the code {code}" in refusal("kit", "--set", code)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--output", "kit.pdf"], "must end in .html"),
        (["--output", "taken/kit.html"], "could not be written"),
        (["--players", "3"], "4 to 600 players"),
        (["--players", "8", "--groups", "3"], "cannot make 3 groups"),
        (["--language", "Klingon"], "no language called"),
        (["--deck", "taken"], "needs 6 targets"),
    ],
)
def test_a_kit_that_cannot_be_made_uses_up_no_target(home, tmp_path, arguments, cause):
    (tmp_path / "taken").write_text("apple\npear\n")
    assert cause in refusal("kit", *arguments)
    assert saved_sets() == [] and not (home / "dealt.json").exists()


def test_deck_check_gives_programs_the_cards_and_keeps_them_from_a_host(tmp_path):
    (tmp_path / "words.csv").write_text("target;equivalents\nsofa;couch / settee\nkite;\nKite;\n")
    report = as_json("deck", "check", "words.csv")
    cards = [(card["target"], card["equivalents"]) for card in report["cards"]]
    assert cards == [("sofa", ["couch", "settee"]), ("kite", [])]
    assert [warning[:18] for warning in report["warnings"]] == ["words.csv, line 4:"]
    assert "sofa" not in printed("deck", "check", "words.csv")
    assert "1. sofa" in printed("deck", "check", "words.csv", "--show")
    assert refusal("deck", "check", "none.csv", "--json").startswith("none.csv: ")
