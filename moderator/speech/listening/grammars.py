"""The sentences that Vosk is told to expect. They hold commands and names, never an answer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from moderator.language import Language
from moderator.speech.events import ListenRequest
from moderator.speech.recognisers.vosk import UNKNOWN, Vosk
from moderator.words.lore import common_words

Words = tuple[str, ...]

_DECOYS = 1000
# Without this, "next" would be a sixtieth as likely as "fix", which begins sixty phrases.
_SHARE_OF_A_FIRST_WORD = 6


def known(phrases: Iterable[str], vosk: Vosk, language: Language) -> dict[Words, str]:
    """Under their words, those phrases for which Vosk has every word."""
    split = [(_split(phrase.lower(), vosk, language), phrase) for phrase in phrases]
    return {words: phrase for words, phrase in reversed(split) if words}


def command_sentences(
    wake_words: Sequence[Words], phrases: dict[Words, str], attention: ListenRequest
) -> list[str]:
    """A sentence is as likely as the number of times that it is listed."""
    sharing = Counter(words[0] for words in phrases)
    return [
        " ".join((*wake, *words, *([UNKNOWN] if is_open else [])))
        for wake in wake_words
        for words, phrase in phrases.items()
        for is_open in {phrase not in attention.phrases, phrase in attention.openers}
        for _ in range(_SHARE_OF_A_FIRST_WORD // (1 if len(words) == 1 else sharing[words[0]]) or 1)
    ]


def among_decoys(sentences: Sequence[str], vosk: Vosk, language: Language) -> list[str]:
    """With no other words to choose from, Vosk would hear the sentences in any talk."""
    lists = ("decoys", "before_a_command", "after_a_command", "determiners")
    listed = [word for name in lists for word in language.data(f"hearing.{name}")]
    decoys = [*islice(common_words(language), _DECOYS), *listed]
    return [*sentences, *filter(vosk.knows, decoys)]


def _split(text: str, vosk: Vosk, language: Language) -> Words:
    if language.data("language.space"):
        words = tuple(text.replace("-", " ").split())
        return words if all(map(vosk.knows, words)) else ()
    for length in range(len(text), 0, -1):
        if vosk.knows(text[:length]):
            rest = _split(text[length:], vosk, language)
            return (text[:length], *rest) if rest or length == len(text) else ()
    return ()
