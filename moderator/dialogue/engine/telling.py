"""Sentences that all games share: what was undone, who came or went, and an early end."""

from typing import Any

from moderator.dialogue.engine.script import Script
from moderator.dialogue.engine.step import Line
from moderator.games.game import AnyView
from moderator.games.moves import EndGame, Join, Leave, Move
from moderator.language import Language


def undone(move: Move, view: AnyView, script: Script[Any]) -> Line:
    """Names the move and its player, and never its text."""
    seat = getattr(move, "seat", getattr(move, "author", None))
    name = move.name if isinstance(move, Join) else "" if seat is None else view.seating.names[seat]
    language, kind = script.language, type(move).__name__
    file = script.game if language.has(f"{script.game}.undone.{kind}") else "table"
    what = language.say(f"{file}.undone.{kind}", name=name)
    return Line(language.say("table.undid", what=what))


def comings_and_goings(move: Move, view: AnyView, language: Language) -> list[Line]:
    if isinstance(move, Join) and (seat := view.seating.seat_of(move.name)) is not None:
        name = view.seating.names[seat]
        return [Line(language.say("table.joined", name=name, number=seat + 1))]
    if isinstance(move, Leave):
        return [Line(language.say("table.left", name=view.seating.names[move.seat]))]
    is_last_turn = isinstance(move, EndGame) and view.phase != "over"
    return [Line(language.say("finish.last_turn"))] if is_last_turn else []
