"""Hints and names, which help a command or a reply through noise. A guess never gets them."""

from collections.abc import Sequence

from moderator.language import Language
from moderator.speech import tuning
from moderator.speech.likeness import same_sound, spoken_form
from moderator.speech.listening.ranking import Scored, merged
from moderator.speech.listening.wake_words import mentions
from moderator.speech.recognisers.interface import Hypothesis


def with_names(texts: Sequence[str], names: Sequence[str], language: Language) -> list[str]:
    """The texts again, each time with a name in the place of something that sounds like it."""
    return [
        found.as_meant
        for text in texts
        for name in names
        for found in mentions(text, [name], language, tuning.LIKE_NAME_SHARE)
        if spoken_form(found.written) != spoken_form(name)
    ]


def favouring(
    heard: Scored, hints: Sequence[str], names: Sequence[str], language: Language
) -> list[Hypothesis]:
    """Best first, and only the likely ones. A hint stands before a text that sounds the same."""
    doubt = -max((score for _, score in heard), default=0.0)
    bonus = tuning.HINT_NATS + min(max(0.0, doubt), tuning.UNCLEAR_HINT_NATS)
    scored: list[Hypothesis] = []
    for text, score in merged(heard):
        hint = same_sound(text, hints, language)
        if hint and spoken_form(hint) != spoken_form(text):
            scored += [Hypothesis(hint, score + bonus), Hypothesis(text, score)]
        else:
            named = any(
                spoken_form(each.written) == spoken_form(each.meant)
                for each in mentions(text, names, language)
            )
            scored.append(Hypothesis(text, score + bonus * bool(hint or named)))
    ranked = merged(sorted(scored, key=lambda each: -each.score))
    return [each for each in ranked if each.score > ranked[0].score - tuning.OFFERED_NATS]
