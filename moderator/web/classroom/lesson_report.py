"""A lesson's results as plain rows. They come from the room's views, so all of it was revealed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from moderator.decks.dealing.pinyin import pinyin
from moderator.dialogue.duplicates.script import DuplicatesScript
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.games.text import written_form
from moderator.language import Language
from moderator.table.listing import GameProgress
from moderator.web.live.table_notes import TableNote

Row = tuple[str | int, ...]

View = CluesomeView | DuplicatesView


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[str]
    columns: Sequence[str]
    rows: Sequence[Row]


@dataclass(frozen=True)
class _Attempt:
    """One word at one table."""

    word: str
    table: str
    missed: bool
    guesses: Sequence[str]


def lesson_report(games: Sequence[tuple[TableNote, View]], language: Language) -> list[Section]:
    """The missed words, and then each game."""
    attempts = [each for note, view in games for each in _attempts(note, view, language)]
    with_pinyin = any(note.deck and note.deck.pinyin for note, _ in games)
    tables = (_table(note, view, language) for note, view in games)
    return [_missed(attempts, with_pinyin, language), *tables]


def _attempts(note: TableNote, view: View, language: Language) -> Iterator[_Attempt]:
    table = note.title(language)
    if isinstance(view, DuplicatesView):
        for played in view.revealed:
            guess = played.answer or language.say("pages.table.passed")
            yield _Attempt(played.target.word, table, not played.correct, [guess])
        return
    for card in view.cards:
        if card.answer and card.ending in ("scored", "given_up"):
            guesses = [each.text for clue in card.clues for each in clue.guesses if each.text]
            yield _Attempt(card.answer, table, not card.right, guesses)


def _missed(attempts: Sequence[_Attempt], with_pinyin: bool, language: Language) -> Section:
    by_word: dict[str, list[_Attempt]] = {}
    for attempt in attempts:
        by_word.setdefault(written_form(attempt.word), []).append(attempt)
    missed = {word: [each for each in tries if each.missed] for word, tries in by_word.items()}
    comma = language.data("language.comma")
    rows = [
        (
            _word(misses[0].word, with_pinyin),
            len(misses),
            len(by_word[word]),
            comma.join(dict.fromkeys(guess for each in misses for guess in each.guesses)),
            comma.join(dict.fromkeys(each.table for each in misses)),
        )
        for word, misses in sorted(missed.items(), key=lambda each: (-len(each[1]), each[0]))
        if misses
    ]
    lines = (
        [] if rows else [language.say(f"pages.lesson.{'none_missed' if attempts else 'nothing'}")]
    )
    columns = language.data("pages.lesson.missed_columns")
    return Section(language.say("pages.lesson.missed"), lines, columns, rows)


def _table(note: TableNote, view: View, language: Language) -> Section:
    names, progress = view.seating.names, GameProgress.of(view)
    state = language.say(f"pages.games.{'finished' if progress.finished else 'unfinished'}")
    if isinstance(view, DuplicatesView):
        game, players = "duplicates", language.join(names)
        rows = list(_rounds(view, bool(note.deck and note.deck.pinyin), language))
    else:
        game, rows = "cluesome", list(_cards(view, language))
        totals = (f"{name} {total}" for name, total in zip(names, view.scores, strict=True))
        players = language.data("language.comma").join(totals)
    title = f"{note.title(language)} · {language.say(f'{game}.name')}"
    lines = [players, f"{state} · {progress.told_in(language)}"]
    return Section(title, lines, language.data(f"pages.lesson.{game}_columns"), rows)


def _rounds(view: DuplicatesView, with_pinyin: bool, language: Language) -> Iterator[Row]:
    comma, blank = language.data("language.comma"), language.say("duplicates.a_blank")
    script = DuplicatesScript(language)
    for number, played, counts in view.history:
        slips = played.slips(view.options.clue_characters)
        removed = [] if view.awaits_host(played) else script.removed_slips(view, played)
        told = [
            (
                slip.removed,
                language.say("pages.lesson.removed", text=slip.text or blank, reason=why),
            )
            for slip, why in removed
        ]
        others = [text for kind, text in told if kind != "duplicate"]
        if played.removed_by_hand and not played.read_out:
            others = [language.say("duplicates.removed", count=played.removed_by_hand)]
        shown = sorted((slip.text for slip in slips if not slip.removed), key=written_form)
        result = "right" if played.correct else "missed" if played.answer else "passed"
        yield (
            number,
            _word(played.target.word, with_pinyin),
            comma.join(shown),
            comma.join(text for kind, text in told if kind == "duplicate"),
            language.paragraph(comma.join(others), *script.unseen_slips(view, played)),
            view.seating.names[played.guesser],
            played.answer or "",
            language.say(f"pages.lesson.results.{result}" if counts else "duplicates.uncounted"),
        )


def _cards(view: CluesomeView, language: Language) -> Iterator[Row]:
    names, comma = view.seating.names, language.data("language.comma")
    for number, card in enumerate((card for card in view.cards if card.ending), 1):
        guesses = (each.text for clue in card.clues for each in clue.guesses if each.text)
        yield (
            number,
            card.answer or "",
            names[card.author],
            names[card.cluer],
            len(card.clues),
            comma.join(dict.fromkeys(guesses)),
            comma.join(names[seat] for seat in card.right)
            if card.ending == "scored"
            else language.say(f"pages.lesson.results.{card.ending}"),
        )


def _word(word: str, with_pinyin: bool) -> str:
    return f"{word} ({pinyin(word)})" if with_pinyin and pinyin(word) else word
