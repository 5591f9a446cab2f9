"""Adding, previewing, keeping and deleting a word list."""

import io

import openpyxl
from playwright.sync_api import expect

from moderator.decks.word_lists.kept import keep_upload, kept_deck, kept_decks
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


def test_a_paste_replaces_a_list_only_when_she_says_so(screens, laptop):
    keep_upload("Pets", b"cat")
    page = screens.open(f"{laptop.home}/lists")
    press(page, "Preview")
    expect(page.locator("#problem")).to_contain_text("paste some words")
    page.fill("#words", "dog\t狗\nhen\t鸡")
    press(page, "Preview")
    connected(at(page, "Preview: Pasted words"))
    expect(page.locator("#reading")).to_contain_text("A game needs six targets")
    page.fill("#name", "pets")
    press(page, "Keep this list")
    expect(page.locator("#problem")).to_contain_text("already")
    page.check("#replace")
    press(page, "Keep this list")
    at(page, "Word lists")
    assert [len(deck.targets) for deck in kept_decks()] == [2]


def test_another_encoding_is_chosen_in_the_preview(screens, laptop):
    content = "café\npiñata\npear".encode("mac_roman")
    page = upload(screens.open(f"{laptop.home}/lists"), "mac.txt", content)
    page.select_option("#encoding", label="UTF-8")
    expect(page.locator("#reading")).to_contain_text("not text in UTF-8")
    page.select_option("#encoding", label="Mac Roman")
    page.click("#show")
    expect(page.locator(".grid b")).to_have_text(["café", "piñata", "pear"])


def test_she_answers_a_question_names_a_column_and_strikes_a_row(screens, laptop):
    rows = "Home\nsofa\tcouch\ngrey/gray\tslate\nrude\tword\nkite\tflyer"
    page = upload(screens.open(f"{laptop.home}/lists"), "home.txt", rows.encode())
    page.get_by_role("group", name="On line 3, does the slash").get_by_label("Yes").check()
    assert "grey" not in page.content()
    page.click("#show")
    page.get_by_label("What column 2 holds").select_option(label="Equivalents")
    page.get_by_label("Strike out line 4").click()
    page.get_by_label("Use line 1").click()
    expect(page.locator(".grid b")).to_have_text(["Home", "sofa", "grey", "kite"])
    look(page, "list-grid")
    press(page, "Keep this list")
    at(page, "Word lists")
    cards = {card.word: card.equivalents for card in kept_deck("home").targets}
    assert cards == {"Home": (), "sofa": ("couch",), "grey": ("slate",), "kite": ("flyer",)}
