"""Open-vocabulary transcripts, from whichever recognisers there are. Blind to the game."""

from collections.abc import Sequence

from moderator.language import Language
from moderator.speech.hearing.merging import spoken_form
from moderator.speech.hearing.ranking import Candidate, Scored, pool, rank
from moderator.speech.hearing.whisper import Impression
from moderator.words.homophones import homophones
from moderator.words.sounds import distance, sounds

_WIDTH, _REACH = 8, 6.0
# The words of Vosk's that Whisper weighs, in all: many single words or a few sentences.
_WEIGHED_WORDS = 24
_NO_SPEECH = 0.45


def candidates(
    impression: Impression, vosk: Scored, expected: Sequence[str] = ()
) -> tuple[list[Candidate], float]:
    """All that either recogniser proposes, weighed by Whisper, and the chance of no speech."""
    language = impression.language
    reading = impression.read(language.data("hearing.answer_prompt"))
    reading.weigh(_within_budget([text for text, _ in vosk]))
    reading.explore(_WIDTH, _REACH)
    best = [text for text, _ in rank(pool(reading.results(), vosk), language)[:4]]
    twins = [twin for text in best for twin in homophones(text, language)]
    reading.weigh([*twins, *nearest(best, expected, language)])
    return pool(reading.results(), vosk), reading.no_speech


def decode(impression: Impression, vosk: Scored, expected: Sequence[str] = ()) -> Scored:
    """Texts and their scores, best first. Empty for a sound that is not speech."""
    found, no_speech = candidates(impression, vosk, expected)
    return [] if no_speech > _NO_SPEECH else rank(found, impression.language)


def nearest(
    texts: Sequence[str], choices: Sequence[str], language: Language, most: int = 6
) -> list[str]:
    """The choices that sound most like any of the texts."""
    heard = {sound for text in texts if choices for sound in sounds(text, language)}
    apart = {choice: distance(heard, sounds(choice, language), 0.7) for choice in choices}
    return sorted((choice for choice in apart if apart[choice] < 1), key=apart.__getitem__)[:most]


def same_sound(text: str, choices: Sequence[str], language: Language) -> str | None:
    """The choice that this text is, spelling aside."""
    key = spoken_form(text)
    if exact := next((choice for choice in choices if spoken_form(choice) == key), None):
        return exact
    heard = sounds(text, language)
    return next((each for each in choices if not heard.isdisjoint(sounds(each, language))), None)


def _within_budget(texts: Sequence[str]) -> list[str]:
    kept: list[str] = []
    words = 0
    for text in texts:
        words += text.count(" ") + 1
        if kept and words > _WEIGHED_WORDS:
            break
        kept.append(text)
    return kept
