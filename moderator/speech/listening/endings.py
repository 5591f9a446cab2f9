"""How long a silence must last before some words are over."""

from collections.abc import Sequence

from moderator.language import Language
from moderator.speech import tuning
from moderator.speech.likeness import same_sound
from moderator.speech.listening.ranking import Scored, likely
from moderator.speech.listening.utterance import Utterance
from moderator.speech.listening.wake_words import is_listed
from moderator.words.phrases.spoken import understand
from moderator.words.word_data import space


def is_hesitation(text: str, language: Language) -> bool:
    return understand([text], language).text == ""


def wait_after(text: str, said: Utterance, hints: Sequence[str], language: Language) -> float:
    if is_listed("often_go_on", text, language):
        return tuning.WORDS_SECONDS
    if hint := same_sound(text, hints, language):
        # "Next" may yet become "next clue".
        start = hint + space(language)
        grows = any(other != hint and other.startswith(start) for other in hints)
        return tuning.WORD_SECONDS if grows else tuning.PAUSE_SECONDS
    if (
        is_listed("unfinished_alone", text, language)
        or is_listed("unfinished_endings", text, language, "at the end")
        or text.lower().endswith(said.request.wake_words)
    ):
        return tuning.UNFINISHED_SECONDS
    # A quick recogniser often writes one rare word as two short ones.
    spaces = 2 if " " in text and space(language) else 1
    is_long = spaces * said.voiced_seconds > tuning.SEVERAL_WORDS_SECONDS
    return tuning.WORDS_SECONDS if is_long else tuning.WORD_SECONDS


def is_plainly_complete(heard: Scored, language: Language) -> bool:
    """One word, which sounds like no other that was thought of."""
    texts = likely(heard, tuning.PLAIN_LEAD_NATS)
    return " " not in texts[0] and all(same_sound(text, texts[:1], language) for text in texts)
