"""Commands as Vosk catches them: a grammar of whole commands, among decoys for all other talk."""

from collections.abc import Sequence
from dataclasses import dataclass

from moderator.language import Language
from moderator.speech.audio.sampling import Samples
from moderator.speech.events import ListenRequest
from moderator.speech.listening.grammars import among_decoys, command_sentences, known
from moderator.speech.listening.utterance import Utterance
from moderator.speech.recognisers.vosk import Hypothesis, Vosk, Word

_HYPOTHESES = 8
# Words that are closer than this, and no softer than that, are one speaker's sentence.
_BREATH_SECONDS, _SOFTER_DB = 0.15, 4
# Where nobody else is talking, much softer words are the speaker's own too.
_TRAILING_OFF_DB = 12
# Other people's words may fall before the phrase, and it may be this much softer again.
_MOST_SKIPPED, _FAINT_DB = 4, 8
# A word that is this much softer still is a breath or an echo.
_NOISE_DB = 22
# How far below the wake word other voices are cut off, at each new hearing.
_FOREGROUNDS_DB = (4, 8)
# How much less likely than a wake word with no command a whole command may be.
_REACH = 3.0


@dataclass(frozen=True)
class Sighting:
    """A wake word, and what followed it."""

    attention: ListenRequest
    start_seconds: float
    # Of the phrase, or of the wake word if there is none.
    end_seconds: float
    level_db: float
    phrase: str | None
    # Whether the same voice went on speaking.
    goes_on: bool
    # Whether nothing else was heard between its words, or next to them.
    alone: bool
    among_talk: bool

    @property
    def is_whole(self) -> bool:
        return self.phrase in (self.attention.openers if self.goes_on else self.attention.phrases)


# What one of Vosk's hypotheses holds, and its score.
Reading = tuple[list[Sighting], float]


class Spotter:
    def __init__(self, vosk: Vosk, attention: ListenRequest, language: Language) -> None:
        self._language = language
        phrases = (*attention.phrases, *attention.openers, *attention.interruptions)
        self._wake_words = list(known(attention.wake_words, vosk, language))
        self._phrases = known(phrases, vosk, language)
        self._longest = max(map(len, self._phrases), default=0)
        commands = command_sentences(self._wake_words, self._phrases, attention)
        self.stream = vosk.stream(_HYPOTHESES, among_decoys(commands, vosk, language))

    def sightings(self, said: Utterance) -> list[Reading]:
        """Best first. Where a call is unclear, it is heard again without the softer voices."""
        readings = self._read(said, said.samples)
        for down_db in _FOREGROUNDS_DB:
            calls = readings[0][0] if readings else []
            if not calls or calls[-1].alone or not calls[-1].among_talk:
                break
            again = self._read(said, said.foreground(calls[-1].level_db - down_db))
            if again and again[0][0] and again[0][0][-1].is_whole:
                return [*again, *readings]
        if readings and readings[0][0] and not readings[0][0][-1].is_whole:
            near = (each for each in readings if each[0] and each[1] > -_REACH)
            whole = next((each for each in near if each[0][-1].is_whole), None)
            return [whole, *readings] if whole else readings
        return readings

    def _read(self, said: Utterance, samples: Samples) -> list[Reading]:
        return [(self._sight(each, said), each.score) for each in self.stream.finish(samples)]

    def _sight(self, hypothesis: Hypothesis, said: Utterance) -> list[Sighting]:
        words = hypothesis.words
        texts = tuple(word.text for word in words)
        starts = [
            (index, index + len(wake))
            for index in range(len(words))
            for wake in self._wake_words
            if texts[index : index + len(wake)] == wake
        ]
        found = []
        for number, (start, after) in enumerate(starts):
            call = said.between(words[start].start_seconds, words[after - 1].end_seconds)
            level_db, attention = call.loudness_db(), call.heeded()
            among_talk = said.has_talk_before(words[start].start_seconds, level_db)
            own_db = level_db - (_SOFTER_DB if among_talk else _TRAILING_OFF_DB)
            if self._is_in_a_sentence(words[: start + 1], said, own_db):
                continue
            stop = starts[number + 1][0] if number + 1 < len(starts) else len(words)
            phrase, skipped, length = self._phrase(words[after:stop], attention, said, own_db)
            end = after + skipped + length
            goes_on = self._goes_on(words[end - 1 : stop], said, own_db, phrase)
            seconds = words[start].start_seconds, words[end - 1].end_seconds
            others = words[after : after + skipped]
            others += () if goes_on and phrase in attention.openers else words[end:stop]
            others += self._just_before(words[: start + 1])
            alone = all(_loudness_db([word], said) < level_db - _NOISE_DB for word in others)
            found.append(
                Sighting(attention, *seconds, level_db, phrase, goes_on, alone, among_talk)
            )
        return found

    def _phrase(
        self, words: Sequence[Word], attention: ListenRequest, said: Utterance, own_db: float
    ) -> tuple[str | None, int, int]:
        """The loudest, how many of other people's words came before it, and its length."""
        texts = tuple(word.text for word in words)
        found: tuple[str | None, int, int] = None, 0, 0
        best_db = own_db - _FAINT_DB
        for skipped, word in enumerate(words[: _MOST_SKIPPED + 1]):
            if skipped < found[1] + found[2]:
                continue
            for length in range(min(self._longest, len(texts) - skipped), 0, -1):
                phrase = self._phrases.get(texts[skipped : skipped + length])
                if phrase in attention.phrases or phrase in attention.openers:
                    heard_db = _loudness_db(words[skipped : skipped + length], said)
                    if heard_db > best_db:
                        found, best_db = (phrase, skipped, length), heard_db + _SOFTER_DB
                    break
            if _is_louder(word, said, own_db):
                break
        return found

    def _just_before(self, words: tuple[Word, ...]) -> tuple[Word, ...]:
        """The word that runs into the last one, however softly, unless it opens a command."""
        if len(words) < 2 or words[-2].text in self._language.data("hearing.before_a_command"):
            return ()
        return (
            words[-2:-1]
            if words[-1].start_seconds - words[-2].end_seconds < _BREATH_SECONDS
            else ()
        )

    def _is_in_a_sentence(self, words: Sequence[Word], said: Utterance, own_db: float) -> bool:
        """As in "ask the moderator" or "who is moderator next". The last word is the wake word."""
        run: list[str] = []
        for word, following in zip(words[-2::-1], words[::-1], strict=False):
            apart = following.start_seconds - word.end_seconds > _BREATH_SECONDS
            if apart or not _is_louder(word, said, own_db):
                break
            run.append(word.text)
        if not run or run[0] in self._language.data("hearing.before_a_command"):
            return False
        return len(run) > 1 or run[0] in self._language.data("hearing.determiners")

    def _goes_on(
        self, words: Sequence[Word], said: Utterance, own_db: float, phrase: str | None
    ) -> bool:
        """The first word is the command's last."""
        polite = self._language.data("hearing.after_a_command")
        rest = [w for w in words[1:4] if w.text not in polite and _is_louder(w, said, own_db)]
        if not rest:
            return False
        attention = said.frames[-1].attention
        if phrase is None or phrase in attention.openers:
            return True
        close = rest[0].start_seconds - words[0].end_seconds <= _BREATH_SECONDS
        return close and rest[-1].end_seconds - rest[0].start_seconds > _BREATH_SECONDS


def _is_louder(word: Word, said: Utterance, level_db: float) -> bool:
    return _loudness_db([word], said) > level_db


def _loudness_db(words: Sequence[Word], said: Utterance) -> float:
    return said.between(words[0].start_seconds, words[-1].end_seconds).loudness_db()
