"""A recorded phrase in each language, with which a model shows that it can hear."""

from moderator.language import Language
from moderator.paths import shipped
from moderator.speech.audio.sampling import Samples


def known_phrase(language: Language) -> tuple[str, Samples]:
    import soundfile

    file = shipped("prompts") / language.code / "known-phrase.flac"
    with file.open("rb") as opened:
        samples, _ = soundfile.read(opened, dtype="float32")
    return language.say("models.known_phrase"), samples
