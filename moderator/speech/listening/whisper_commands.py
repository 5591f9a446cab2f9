"""Commands as Whisper hears them: its own reading, weighed against the phrases that are like it."""

import math
from collections.abc import Sequence

from moderator.language import Language
from moderator.speech.events import ListenRequest
from moderator.speech.listening.answers import nearest
from moderator.speech.listening.ranking import Scored
from moderator.speech.listening.wording import LIKE_WAKE_WORD, Call, calls, command, first_clause
from moderator.speech.recognisers.whisper.model import EncodedAudio

# A phrase, and the speaker's own words after it. The phrase is empty after a wake word alone.
Command = tuple[str, str]

# All are logarithms. How much less likely than the best reading a command may be.
_REACH = 4.0
# When every reading is less likely than this, the best phrase is a mere guess.
_GARBLED = -9.5
# What a phrase gains when Vosk heard it too, or when the best reading sounds this much like it.
_SECONDED, _ALIKE = 3.0, 0.35
# Whisper is apt to stop at the comma, and "fix Marie" is more likely to be about Maria.
_CUT_SHORT = _STRANGE_NAME = 3.0


def read_commands(
    impression: EncodedAudio, attention: ListenRequest, called: bool, proposed: Sequence[str]
) -> tuple[list[Command], Scored]:
    """The commands, and all readings. `called` and `proposed` are what Vosk made of the sound."""
    language, wake_word = impression.language, attention.wake_words[0]
    reading = impression.read(language.say("hearing.command_prompt", wake_word=wake_word.title()))
    reading.explore(3 if called else 2, _REACH)
    found = [
        call
        for text, _ in reading.results()[:4]
        for call in calls(text, attention, language, LIKE_WAKE_WORD)[-1:]
    ]
    if not found and not called:
        return [], []
    clauses = [text for each in found for text in (each.after, first_clause(each.after)) if text]
    phrases = (*proposed[:3], *nearest(clauses, attention.phrases, language))
    call = found[0] if found else Call("", wake_word, "")
    form = language.data("hearing.command_form")
    reading.weigh(call.before + form.format(wake_word=call.wake_word, phrase=p) for p in phrases)
    seconded = proposed[:1] or nearest(clauses[:2], attention.phrases, language, _ALIKE)[:1]
    return _likeliest(reading.results(), seconded, attention, language), reading.results()


def commands_in(text: str, attention: ListenRequest, language: Language) -> list[Command]:
    meant = (command(call, attention, language) for call in calls(text, attention, language))
    return [each for each in meant if each]


def _likeliest(
    results: Scored, seconded: Sequence[str], attention: ListenRequest, language: Language
) -> list[Command]:
    least = results[0][1] - _REACH if results else 0.0
    best: tuple[float, list[Command]] = -math.inf, []
    for text, score in results:
        if score + _SECONDED > least and (commands := commands_in(text, attention, language)):
            phrase, rest = commands[-1]
            score += _SECONDED * (phrase in seconded and not rest)
            if score > least and (rest or score > _GARBLED):
                score -= _CUT_SHORT * (not phrase)
                score -= _STRANGE_NAME * (bool(rest) and phrase in attention.phrases)
                best = max(best, (score, commands))
    return best[1]
