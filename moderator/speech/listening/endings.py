"""How long a silence must last before some words are over."""

from collections.abc import Sequence

from moderator.language import Language
from moderator.speech.likeness import same_sound
from moderator.speech.listening.ranking import Scored, merged
from moderator.speech.listening.utterance import Utterance
from moderator.speech.listening.wake_words import ends_with, plain
from moderator.speech.tuning import Tuning
from moderator.words.phrases.spoken import understand


def is_hesitation(text: str, language: Language) -> bool:
    return understand([text], language).text == ""


def wait_after(
    text: str, said: Utterance, hints: Sequence[str], language: Language, tuning: Tuning
) -> float:
    words = plain(text, language)
    if words in language.data("hearing.often_go_on"):
        return tuning.words_seconds
    if hint := same_sound(text, hints, language):
        # "Next" may yet become "next clue".
        start = hint + language.data("language.space")
        grows = any(other != hint and other.startswith(start) for other in hints)
        return tuning.word_seconds if grows else tuning.pause_seconds
    if words in language.data("hearing.unfinished_alone") or ends_with(
        text, "unfinished_endings", language
    ):
        return tuning.unfinished_seconds
    # Vosk often writes one rare word as two short ones.
    spaces = 2 if " " in words else 1
    is_long = spaces * said.voiced_seconds > tuning.several_words_seconds
    return tuning.words_seconds if is_long else tuning.word_seconds


def is_plainly_complete(heard: Scored, language: Language, tuning: Tuning) -> bool:
    """One word, which sounds like no other that was thought of."""
    likely = [text for text, score in merged(heard) if score > -tuning.plain_lead_nats]
    return " " not in likely[0] and all(same_sound(text, likely[:1], language) for text in likely)
