"""Open-vocabulary transcripts, from whichever recognisers there are. Blind to the game."""

from collections.abc import Sequence

from moderator.language import Language
from moderator.speech.listening.merging import spoken_form
from moderator.speech.listening.ranking import Scored, merged, rank
from moderator.speech.listening.verdict import is_hesitation
from moderator.speech.recognisers.whisper.model import EncodedAudio, Reading
from moderator.words.homophones import homophones
from moderator.words.sounds import distance, sounds

# How many branches Whisper follows, and how far behind the best they may fall.
_WIDTH, _SENTENCE_WIDTH, _REACH = 8, 4, 5.5
# The words of Vosk's that Whisper weighs, in all: many single words or a few sentences.
_WEIGHED_WORDS = 10
# Whisper's score for a text that is likelier than all others together: no need to look further.
_SETTLED = -0.5
# Below this score, a brief answer is listened to a second time.
_CLEAR, _SECOND_REACH = -0.9, 4.0
# What a word gains by standing in Whisper's prompt, and so must give back.
_PROMPTED = 2.5
# With each chance of no speech, the least that the best text must score to be speech after all.
_SPEECH = ((0.35, -2.4), (0.65, -1.0))
_SPEECH_BY_AGREEMENT = -3.3
_HESITANT = 2.5
_NEAREST = 6


def decode(impression: EncodedAudio, vosk: Scored, expected: Sequence[str] = ()) -> Scored:
    """Texts and their scores, best first. Empty for a sound that is not speech."""
    language, brief = impression.language, impression.is_brief
    prompt = language.data(f"hearing.{'word' if brief else 'phrase'}_prompt")
    reading = impression.read(language.paragraph(*prompt))
    proposed = _within_budget([text for text, _ in vosk])
    reading.weigh([*proposed, *_twins(proposed[:1], language)])
    if not any(score > _SETTLED for _, score in reading.results()[:1]):
        reading.explore(_WIDTH if brief else _SENTENCE_WIDTH, _REACH)
    best = [text for text, _ in merged(reading.results())[:4]]
    agreed = bool(best and same_sound(best[0], proposed[:3], language))
    if not best or not _is_speech(reading, agreed):
        return []
    reading.weigh(
        [*_twins(best[: 1 if agreed else None], language), *nearest(best, expected, language)]
    )
    results = reading.results()
    if brief and results[0][1] < _CLEAR:
        again = impression.closer().read(language.paragraph(*prompt))
        again.weigh(text for text, _ in merged(results)[:_WIDTH])
        again.explore(_WIDTH // 2, _SECOND_REACH)
        results += again.results()
    prompted = tuple(map(spoken_form, prompt))
    results = [
        (text, x - _PROMPTED * spoken_form(text).startswith(prompted)) for text, x in results
    ]
    return rank(results, language, vosk, brief)


def by_vosk_alone(vosk: Scored, language: Language) -> Scored:
    """Vosk learnt from tidied text, so it would rather write "I'm" than "um"."""
    hesitant = [is_hesitation(text.partition(" ")[0], language) for text, _ in vosk]
    scored = zip(vosk, hesitant, strict=True)
    return rank([(text, score + _HESITANT * um) for (text, score), um in scored], language)


def _is_speech(reading: Reading, agreed: bool) -> bool:
    """Whisper often doubts a short word that it hears well, and never hears laughter well."""
    _, score = reading.results()[0]
    if agreed and score > _SPEECH_BY_AGREEMENT:
        return True
    return all(reading.no_speech < chance or score > least for chance, least in _SPEECH)


def _twins(texts: Sequence[str], language: Language) -> list[str]:
    """Whisper's own search drops a rare word at its first letter or character."""
    return [twin for text in texts for twin in homophones(text, language, any_tone=True)]


def nearest(
    texts: Sequence[str], choices: Sequence[str], language: Language, within: float = 0.7
) -> list[str]:
    """The choices that sound most like any of the texts."""
    heard = {sound for text in texts if choices for sound in sounds(text, language)}
    apart = {choice: distance(heard, sounds(choice, language), within) for choice in choices}
    return sorted((choice for choice in apart if apart[choice] < 1), key=apart.__getitem__)[
        :_NEAREST
    ]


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
