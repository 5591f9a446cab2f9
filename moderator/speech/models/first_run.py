"""Fetches what a language needs, once."""

import os

from moderator.speech.models import catalogue, history
from moderator.speech.models.catalogue import Offer
from moderator.speech.models.download import PASSING_TROUBLES
from moderator.speech.models.install import Report, get_each
from moderator.speech.models.store import installed
from moderator.speech.voices import piper


def lacking(language: str) -> list[Offer]:
    """The usual model of each engine that has none for this language, smallest first."""
    covered = {model.engine for model in installed() if model.serves(language)}
    if not piper.is_installed():
        covered.add("piper")
    usual = [
        offer
        for offer in catalogue.offers()
        if offer.first_run and (not offer.languages or language in offer.languages)
    ]
    return sorted((each for each in usual if each.engine not in covered), key=lambda o: o.size)


def to_fetch(language: str, retry: bool = False) -> list[Offer]:
    """What `fetch_missing` would download. It makes no connection to find out."""
    if retry:
        return lacking(language)
    if os.environ.get("MODERATOR_OFFLINE", "") not in ("", "0"):
        return []
    past = history.read()
    can_hear = any(model.engine != "piper" and model.serves(language) for model in installed())
    if can_hear and not past.automatic:
        # Somebody installed a recogniser by hand, and one is enough.
        return []
    failed = {name for name, (key, _) in past.failed.items() if key not in PASSING_TROUBLES}
    return [each for each in lacking(language) if each.name not in {*failed, *past.removed}]


def fetch_missing(language: str, report: Report, retry: bool = False) -> None:
    """Blocks, so play runs it in a thread. Failures go to `report`, and the next model is tried."""
    wanted = to_fetch(language, retry)
    if wanted:
        history.note_automatic()
    get_each(wanted, report)
