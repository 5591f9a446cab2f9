"""The one decision: what an utterance is. It is pure, and asks for more by returning data."""

import math
from dataclasses import replace

from moderator.speech.events import ListenRequest
from moderator.speech.likeness import same_sound
from moderator.speech.listening.commands import CommandRules
from moderator.speech.listening.endings import is_hesitation, is_plainly_complete, wait_after
from moderator.speech.listening.evidence import (
    AnswerBefore,
    Decision,
    Evidence,
    HeardPart,
    SecondPass,
)
from moderator.speech.listening.hints import favouring, with_names
from moderator.speech.listening.ranking import best_first, merged, transcript
from moderator.speech.listening.wake_words import clauses, mentions, plain, starts_with
from moderator.speech.recognisers.interface import Hypothesis, Request
from moderator.words.phrases.spoken import understand

_NOTHING = Decision("nothing")


def decide(evidence: Evidence) -> Decision:
    answer, command = evidence.answer, evidence.command
    question = answer.said.question if answer else None
    if answer is None or question is None:
        return (command and CommandRules(evidence, command).decision()) or _NOTHING
    if command:
        heard = [*(command.quick or [])[:3], *evidence.passes.get("answer", [])[:3]]
        rules = CommandRules(evidence, command)
        if rules.like_wake_words(heard):
            if found := rules.decision():
                return found
        elif "answer" not in evidence.passes and evidence.has_careful:
            return Decision("undecided", needs=_second_pass(evidence, answer, question))
    return _as_answer(evidence, answer, question)


def _as_answer(evidence: Evidence, part: HeardPart, question: ListenRequest) -> Decision:
    language, tuning = evidence.language, evidence.tuning
    ranked = _ranked(evidence, part, question)
    heard = (part.quick or []) if ranked is None else ranked
    best = heard[0].text if heard else ""
    needs = _second_pass(evidence, part, question) if ranked is None else None
    under_narration = all(frame.narrating for frame in part.said.voiced)
    if needs and (under_narration or is_hesitation(best, language)):
        return Decision("undecided", needs=needs)
    # The moderator may have heard itself call a player.
    if not best or (
        under_narration and mentions(best, question.names, language, tuning.like_name_share)
    ):
        return _NOTHING
    if evidence.earlier and (found := _as_continuation(evidence, evidence.earlier, best)):
        return found
    if is_hesitation(best, language):
        return Decision("nothing", tuning.unfinished_seconds)
    hints = question.replies if question.expects == "reply" else ()
    wait = wait_after(best, part.said, hints, language, tuning)
    if question.expects == "spelling":
        wait = tuning.spelling_seconds
    is_plain = wait <= tuning.word_seconds and is_plainly_complete(heard, language, tuning)
    decision = Decision("answer", wait, is_plain and question.goes_round, needs=needs)
    if ranked is None:
        return decision
    return replace(decision, transcripts=(transcript(ranked, language, tuning),))


def _ranked(
    evidence: Evidence, part: HeardPart, question: ListenRequest
) -> list[Hypothesis] | None:
    """The texts to offer, or None if that takes a second pass."""
    language, tuning = evidence.language, evidence.tuning
    quick, careful = part.quick or [], evidence.passes.get("answer")
    if question.expects != "reply":
        if careful is None:
            return None if evidence.has_careful else best_first([quick], language, tuning)
        return best_first([quick, careful] if quick else [careful], language, tuning)
    if careful is not None:
        return favouring(careful, question.replies, question.names, language, tuning)
    ranked = favouring(quick, question.replies, question.names, language, tuning)
    likely = [text for text, score in merged(quick) if score > -tuning.quick_lead_nats]
    texts = likely if evidence.has_careful else [text for text, _ in ranked[:1]]
    meant = {same_sound(text, question.replies, language) for text in texts}
    return ranked if len(meant) == 1 and None not in meant else None


def _second_pass(evidence: Evidence, part: HeardPart, question: ListenRequest) -> SecondPass:
    candidates = tuple(each.text for each in part.quick or ())
    hints: tuple[str, ...] = ()
    if question.expects == "reply":
        named = with_names(candidates[:3], question.names, evidence.language, evidence.tuning)
        hints = (*question.replies, *question.names, *named)
    return SecondPass("answer", part.said, Request("answer", candidates, hints))


def _as_continuation(evidence: Evidence, earlier: AnswerBefore, text: str) -> Decision | None:
    """None if this is the next player's answer."""
    language = evidence.language
    is_pass = understand([text], language).text is None
    if plain(text, language) in language.data("hearing.afterthoughts") or (
        starts_with(text, "continuations", language) and not is_pass
    ):
        return Decision("continuation")
    tuning, is_several = evidence.tuning, " " in earlier.text
    longest_pause = tuning.words_seconds if is_several else tuning.word_seconds
    if (
        earlier.pause_seconds > longest_pause
        or not evidence.has_careful
        or is_hesitation(text, language)
    ):
        return None
    heard = evidence.passes.get("joined answer")
    if heard is None:
        return Decision("undecided", needs=SecondPass("joined answer", earlier.spliced, Request()))
    # Whisper knows titles and names: it writes "New York City", but "New York. Paris."
    whole = [each for each in heard if len(each.text) > len(earlier.text) + len(text) / 2]
    one, two = (
        max(
            (score for text, score in whole if _is_parted(text, evidence) == parted),
            default=-math.inf,
        )
        for parted in (False, True)
    )
    return Decision("continuation") if one > two + tuning.join_nats else None


def _is_parted(text: str, evidence: Evidence) -> bool:
    return len(clauses(text)) > 1 or (" " in text and not evidence.language.data("language.space"))
