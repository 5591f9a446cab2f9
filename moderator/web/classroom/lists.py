"""Her word lists: adding one, seeing how it was read, keeping it and deleting it."""

from pathlib import PurePath
from urllib.parse import quote

from moderator.decks.dealing.deck import USUAL_ROUNDS
from moderator.decks.reading.files import is_workbook
from moderator.decks.word_lists import kept
from moderator.encoding import ENCODINGS
from moderator.language import language_named
from moderator.problem import Problem
from moderator.web.classroom.upload import ROLES, Upload
from moderator.web.live.links import new_token
from moderator.web.server.page import Page
from moderator.web.server.routing import HOST, Go, page
from moderator.web.server.visit import Gone, Visit

OPEN_PREVIEWS, WORDS_SHOWN = 5, 500

# By the token in their preview's address.
_uploads: dict[str, Upload] = {}


def lists_page(visit: Visit) -> Page:
    return visit.host_page(
        "classroom/lists",
        visit.language.say("lists.page.title"),
        decks=kept.kept_decks(),
        unreadable=kept.WORD_LISTS.everything()[1],
        # No word is in the page until she asks for it.
        showing=visit.query.get("show"),
        just_kept=visit.query.get("kept"),
        most=WORDS_SHOWN,
        rounds=USUAL_ROUNDS,
    )


async def add(visit: Visit) -> Go:
    pasted = visit.language.say("lists.page.pasted"), visit.text("words")
    upload = Upload(*(await visit.upload("file") or pasted))
    if not upload.content.strip():
        raise Problem("lists.page.nothing")
    await upload.read()
    # Only the preview offers another encoding, or one of the sheets.
    if upload.problem and not upload.problem.key.endswith(("unknown_encoding", "choose_sheet")):
        raise upload.problem
    _uploads[token := new_token()] = upload
    for old in list(_uploads)[:-OPEN_PREVIEWS]:
        del _uploads[old]
    return Go(f"{visit.home}/lists/preview/{token}")


def preview_page(visit: Visit) -> Page:
    upload = _upload(visit)
    is_text = isinstance(upload.content, bytes) and not is_workbook(upload.content)
    shown = visit.host_page(
        "classroom/list_preview",
        visit.language.say("lists.page.preview", name=upload.file),
        upload=upload,
        base=f"{visit.home}/lists/preview/{visit.path['upload']}",
        encodings=ENCODINGS if is_text else (),
        name=kept.free_name(PurePath(upload.file).stem),
        has_lists=bool(kept.kept_decks()),
        roles=ROLES,
        rounds=USUAL_ROUNDS,
    )
    # A screen reader hears what each choice did.
    if upload.problem:
        shown.news = upload.problem.told_in(visit.language)
    elif upload.seen:
        count, spoken = len(upload.seen.deck.targets), language_named(upload.seen.deck.language)
        name = spoken.data("language.name")
        shown.news = visit.language.say("lists.page.count", count=count, language=name)
    return shown


async def choose(visit: Visit) -> None:
    await (upload := _upload(visit)).take_choices(visit)
    if words := visit.text("words"):
        upload.shows_words = words == "show"
    if (first := visit.number("first")) is not None:
        upload.first_row = first


async def keep(visit: Visit) -> Go:
    upload, name = _upload(visit), visit.text("name")
    await upload.take_choices(visit)
    if upload.problem or not upload.seen:
        raise upload.problem or Problem("lists.page.nothing")
    if kept.WORD_LISTS.has(name) and not visit.text("replace"):
        raise Problem("lists.page.taken", name=name)
    deck = kept.keep(upload.seen.usable(), name)
    _uploads.pop(visit.path["upload"], None)
    return Go(f"{visit.home}/lists?kept={quote(deck.name, safe='')}")


def delete(visit: Visit) -> None:
    kept.WORD_LISTS.delete(visit.text("name"))


def _upload(visit: Visit) -> Upload:
    if visit.path["upload"] not in _uploads:
        raise Gone(instead=f"{visit.home}/lists")
    return _uploads[visit.path["upload"]]


ROUTES = [
    *page(f"{HOST}/lists", lists_page, add, delete),
    *page(HOST + "/lists/preview/{upload}", preview_page, choose, keep),
]
