"""What the host chose last time. The file may be edited by hand."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Annotated

import msgspec

from moderator.games.refusal import require
from moderator.games.seating import LONGEST_NAME
from moderator.games.text import equal, tidy
from moderator.language import ENGLISH, language_named
from moderator.paths import home, write_privately
from moderator.problem import Problem

FORMAT = 1
SLOWEST, FASTEST = 0.5, 2.0


@dataclass
class Settings:
    language: str = ENGLISH
    # Devices by name. Empty means the system's default, except that earphones have no default.
    microphone: str = ""
    speaker: str = ""
    earphones: str = ""
    speed: Annotated[float, msgspec.Meta(ge=SLOWEST, le=FASTEST)] = 1.0
    # Masks obscenities in what the room sees and hears. What is stored and scored stays as it is.
    family: bool = True
    # Varied wordings, and chimes.
    lively: bool = True
    push_to_talk: bool = False
    # For a host whose screen reader reads the captions.
    captions_only: bool = False
    # The Whisper model to use, by name. Empty means the recommended one of those installed.
    whisper: str = ""
    # A web address that stands in for the Hugging Face hub.
    mirror: str = ""
    # Whether the start page's welcome has been put away.
    welcomed: bool = False
    # How a player's name is said, for hearing and for speaking, by the name as it is written.
    say_as: dict[str, str] = field(default_factory=dict)
    # The start page's form, as it was last sent.
    last_game: dict[str, str] = field(default_factory=dict)

    def change_speed(self, direction: int) -> None:
        self.speed = round(min(FASTEST, max(SLOWEST, self.speed + 0.15 * direction)), 2)

    def set_say_as(self, name: str, said: str) -> None:
        """Nothing, or the name itself, forgets the entry."""
        said = tidy(said)
        require(len(said) <= LONGEST_NAME, "name_too_long", limit=LONGEST_NAME)
        for known in [known for known in self.say_as if equal(known, name)]:
            del self.say_as[known]
        if said and not equal(said, name):
            self.say_as[name] = said

    def save(self) -> None:
        # Never write over a file that cannot be read: it may be a newer version's.
        kept = _read()
        text = json.dumps(kept | {"format": FORMAT} | asdict(self), indent=2, ensure_ascii=False)
        try:
            write_privately(_file(), text + "\n")
        except OSError as error:
            raise Problem("settings.not_saved", file=_file(), cause=error.strerror) from error


def load_settings() -> Settings:
    stored, settings = _read(), Settings()
    for each in (each for each in fields(Settings) if each.name in stored):
        try:
            value = msgspec.convert(stored[each.name], each.type)
            value = language_named(value).code if each.name == "language" else value
        except (msgspec.ValidationError, KeyError):
            key = "settings.bad_speed" if each.name == "speed" else "settings.bad_value"
            example = json.dumps(getattr(settings, each.name))
            raise Problem(key, file=_file(), name=each.name, example=example) from None
        setattr(settings, each.name, value)
    return settings


def _file() -> Path:
    return home() / "settings.json"


def _read() -> dict[str, object]:
    try:
        stored = json.loads(_file().read_bytes().strip() or b"{}")
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise Problem("settings.unreadable", file=_file(), cause=error.strerror) from error
    except UnicodeDecodeError:
        raise Problem("settings.not_unicode", file=_file()) from None
    except (ValueError, RecursionError) as error:
        raise Problem("settings.unreadable", file=_file(), cause=error) from error
    if not isinstance(stored, dict):
        raise Problem("settings.not_settings", file=_file())
    version = stored.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise Problem("settings.newer", file=_file())
    if version != FORMAT:
        raise Problem("settings.bad_value", file=_file(), name="format", example=FORMAT)
    return stored
