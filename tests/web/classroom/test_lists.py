"""Adding, previewing, keeping and deleting a word list."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import openpyxl
from playwright.sync_api import expect

from moderator.decks.word_lists.kept import keep_upload, kept_deck, kept_decks
from moderator.web.classroom.upload import Upload
from moderator.web.server.visit import Submission
from tests.support.forms import Forms
from tests.support.lessons import read
from tests.support.screens import at, connected, look, press

WORDS = ["kettle", "pillow", "ladder", "candle", "rocket", "wallet", "garden"]


def upload(page, name, content):
    page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": content})
    return connected(at(page, f"Preview: {name}"))


def test_a_workbook_is_previewed_without_spoilers_then_kept_and_deleted(screens, laptop):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [
        ("Unit", "Word", "Chinese"),
        *((f"Unit {n // 6}", w, "水") for n, w in enumerate(WORDS)),
    ]:
        book.active.append(row)
    book.create_sheet("Marks").append(["Ann", 7])
    book.save(saved)
    page = upload(screens.open(f"{laptop.home}/lists"), "home.xlsx", saved.getvalue())
    expect(page.locator("#count")).to_have_text("7 words, in English")
    expect(page.locator("#reading")).to_contain_text("[Marks]: this sheet was skipped")
    page.get_by_label("Column with the words").select_option("3")
    expect(page.locator("#count")).to_have_text("1 word, in 简体中文")
    page.select_option("#sheet", "Sheet")
    expect(page.locator("#count")).to_have_text("7 words, in English")
    page.fill("#name", "Home & <away>")
    page.get_by_label("Unit 0").check()
    expect(page.locator("#count")).to_have_text("6 words, in English")
    assert "kettle" not in page.content()
    page.click("#show")
    expect(page.locator(".grid b")).to_have_text(WORDS[:6])
    look(page, "list-preview")
    page.press("#name", "Enter")
    connected(at(page, "Word lists"))
    assert [card.word for card in kept_deck("Home & <away>").targets] == WORDS[:6]
    assert "kettle" not in page.content()
    look(page, "lists")
    page.get_by_role("link", name="Show the words").click()
    expect(connected(page).locator(".words b")).to_have_text(WORDS[:6])
    press(page, "Delete")
    expect(page.locator("#kept")).to_have_count(0)
    assert kept_decks() == []


def test_a_paste_replaces_a_list_only_when_she_says_so(laptop):
    keep_upload("Pets", b"cat")
    form = Forms(f"{laptop.home}/lists")
    assert "paste some words" in form.post("add", words=" ")
    assert form.post("add", words="dog\t狗\nhen\t鸡") is None
    assert "A game needs six targets" in read(form.url)
    assert "already" in form.post("keep", name="pets")
    assert form.post("keep", name="pets", replace="on") is None
    assert [len(deck.targets) for deck in kept_decks()] == [2]


def test_another_encoding_is_chosen_in_the_preview(laptop):
    form, content = Forms(f"{laptop.home}/lists"), "café\npiñata\npear".encode("mac_roman")
    assert form.post("add", files={"file": ("mac.txt", content)}) is None
    form.post("choose", encoding="UTF-8")
    assert "not text in UTF-8" in read(form.url) and '<option value="Mac Roman"' in form.html
    assert form.post("keep", encoding="Mac Roman", name="Mac") is None
    assert list(kept_deck("Mac").dealable()) == ["café", "piñata", "pear"]


def test_a_list_is_kept_as_she_last_chose_even_while_it_is_still_being_read():
    upload, form = Upload("list", "cat\tchat"), Submission(Mock(), {"column": "2"})

    async def keep():
        await upload.take_choices(form)
        return upload.seen.deck.targets[0].word

    async def choose_and_keep():
        await upload.read()
        return await asyncio.gather(upload.take_choices(form), keep())

    with ThreadPoolExecutor() as thread:
        assert thread.submit(asyncio.run, choose_and_keep()).result()[1] == "chat"


def test_she_answers_a_question_names_a_column_and_strikes_a_row(screens, laptop):
    rows = "Home\nsofa\tcouch\ngrey/gray\tslate\nrude\tword\nkite\tflyer"
    page = screens.open(f"{laptop.home}/lists")
    page.fill("#words", rows)
    press(page, "Preview")
    connected(at(page, "Preview: Pasted words"))
    page.get_by_role("group", name="On line 3, is only the first part").get_by_label("Yes").check()
    assert "grey" not in page.content()
    page.click("#show")
    page.get_by_label("What column 2 holds").select_option(label="Equivalents")
    page.get_by_label("Strike out line 4").click()
    page.get_by_label("Use line 1").click()
    expect(page.locator(".grid b")).to_have_text(["Home", "sofa", "grey", "kite"])
    look(page, "list-grid")
    press(page, "Keep this list")
    at(page, "Word lists")
    cards = {card.word: card.equivalents for card in kept_deck("Pasted words").targets}
    assert cards == {"Home": (), "sofa": ("couch",), "grey": ("slate",), "kite": ("flyer",)}
