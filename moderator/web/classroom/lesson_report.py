"""A lesson's results as plain rows: the missed words, and then each game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from moderator.games.text import written_form
from moderator.language import Language
from moderator.web.classroom.report import AnyReport, Attempt, Row


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[str] = ()
    columns: Sequence[str] = ()
    rows: Sequence[Row] = ()


def lesson_report(games: Sequence[AnyReport], language: Language) -> list[Section]:
    return [_missed(games, language), *_games(games, language)]


def _missed(games: Sequence[AnyReport], language: Language) -> Section:
    by_word: dict[str, list[tuple[AnyReport, Attempt]]] = {}
    for game in games:
        for attempt in game.attempts():
            by_word.setdefault(written_form(attempt.target.word), []).append((game, attempt))
    missed = {word: [each for each in tries if each[1].missed] for word, tries in by_word.items()}
    comma = language.data("language.comma")
    rows = [
        (
            misses[0][0].word(misses[0][1].target.word),
            len(misses),
            len(by_word[word]),
            comma.join(dict.fromkeys(guess for _, each in misses for guess in each.guesses)),
            comma.join(dict.fromkeys(game.note.title(language) for game, _ in misses)),
        )
        for word, misses in sorted(missed.items(), key=lambda each: (-len(each[1]), each[0]))
        if misses
    ]
    none = language.say(f"pages.lesson.{'none_missed' if by_word else 'nothing'}")
    columns = language.data("pages.lesson.missed_columns")
    return Section(language.say("pages.lesson.missed"), [] if rows else [none], columns, rows)


def _games(games: Sequence[AnyReport], language: Language) -> Iterator[Section]:
    for game in games:
        progress = game.view.progress
        title = [game.note.title(language), language.say(f"{game.game}.name")]
        if (at_table := [each for each in games if each.note.place == game.note.place])[1:]:
            title.append(language.say("classes.game_number", number=at_table.index(game) + 1))
        state = language.say(f"pages.games.{'finished' if progress.finished else 'unfinished'}")
        lines = [game.players(), f"{state} · {progress.told_in(language)}"]
        yield Section(" · ".join(title), lines, game.columns(), list(game.rows()))
