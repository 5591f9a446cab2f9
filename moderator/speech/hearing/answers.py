"""Open-vocabulary transcripts, from whichever recognisers there are. Blind to the game."""

from collections.abc import Sequence

from moderator.language import Language
from moderator.speech.hearing.merging import spoken_form
from moderator.speech.hearing.ranking import Scored, merged, rank
from moderator.speech.hearing.whisper import Impression
from moderator.words.homophones import homophones
from moderator.words.sounds import distance, sounds

# How many branches Whisper follows, and how far behind the best they may fall.
_WIDTH, _REACH = 8, 5.5
# The words of Vosk's that Whisper weighs, in all: many single words or a few sentences.
_WEIGHED_WORDS = 10
# Past this chance of no speech a sound is dropped, unless the recognisers agree on its words.
_NO_SPEECH = 0.5
# Both recognisers have it, and Whisper thinks it likelier than all else: no need to look further.
_SETTLED = -0.5
# What a word gains by standing in Whisper's prompt, and so must give back.
_PROMPTED = 2.5


def decode(impression: Impression, vosk: Scored, expected: Sequence[str] = ()) -> Scored:
    """Texts and their scores, best first. Empty for a sound that is not speech."""
    language, brief = impression.language, impression.is_brief
    prompt = language.data("hearing.word_prompt" if brief else "hearing.phrase_prompt")
    reading = impression.read(language.paragraph(*prompt))
    proposed = _within_budget([text for text, _ in vosk])
    reading.weigh(
        [*proposed, *(twin for text in proposed[:1] for twin in homophones(text, language))]
    )
    if not any(score > _SETTLED for _, score in reading.results()[:1]):
        reading.explore(_WIDTH if brief else _WIDTH // 2 + 1, _REACH)
    best = [text for text, _ in merged(reading.results())[:3]]
    agreed = bool(best and same_sound(best[0], proposed[:3], language))
    if reading.no_speech > _NO_SPEECH and not agreed:
        return []
    twins = [twin for text in best[: 1 if agreed else 3] for twin in homophones(text, language)]
    reading.weigh([*twins, *nearest(best, expected, language)])
    prompted = tuple(map(spoken_form, prompt))
    results = [
        (text, score - _PROMPTED * spoken_form(text).startswith(prompted))
        for text, score in reading.results()
    ]
    return rank(results, language, vosk, brief)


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
