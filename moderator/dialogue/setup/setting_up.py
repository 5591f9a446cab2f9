"""Setting a game up by voice: which game, the names round the table, and start."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from moderator.dialogue.engine.captions import Captions
from moderator.dialogue.engine.dialogue import Dialogue
from moderator.dialogue.engine.step import Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command, Phrasebook, phrasebook
from moderator.dialogue.understanding.meaning import Understanding
from moderator.dialogue.understanding.proposals import Words
from moderator.games.catalogue import GAMES, game_named
from moderator.games.refusal import require
from moderator.games.seating import Seating
from moderator.language import Language
from moderator.settings import Settings
from moderator.speech import events
from moderator.words.names import fitting_names
from moderator.words.phrases import talk
from moderator.words.phrases.set_phrases import framed
from moderator.words.phrases.templates import PAUSES, split
from moderator.words.sounds.distance import distance, sounds

_MOST_PLAYERS = max(game_named(game).sizes.most for game in GAMES)
# A recogniser may not know a game's name, so whatever sounds this much like it is taken for it.
_LIKE_A_NAME = 0.3
_MOST_NAME_WORDS = 3
_AFTER_THE_NAMES = ("next", "confirm", "same players", "everyone", "undo")


@dataclass(frozen=True)
class Plan:
    game: str = ""
    players: tuple[str, ...] = ()
    phones: bool = False


class SettingUp(Dialogue):
    """Holds the laptop's microphone while no game does. Nothing in it is secret."""

    def __init__(
        self,
        language: Language,
        settings: Settings,
        last: Plan,
        start: Callable[[Plan], None],
        resume: Callable[[], None],
    ) -> None:
        """`start` and `resume` may raise Refusal or Problem."""
        super().__init__(language, Captions(language))
        self._settings, self._last, self._start, self._resume = settings, last, start, resume
        # None until somebody asks for a game.
        self.plan: Plan | None = None
        self._has_everyone = False
        self.is_cancelled = False
        self._ticket = 0
        self._asked: object = None
        # Told of a hello. For a newcomer it gives the way to begin a practice turn.
        self.on_hello: Callable[[], Callable[[], None] | None] = lambda: None
        self._practise: Callable[[], None] | None = None

    @property
    def book(self) -> Phrasebook:
        return phrasebook(self.language, self._players, self._settings.say_as)

    @property
    def request(self) -> events.ListenRequest:
        step, request = self.step, self.book.request(self.step.replies)
        expects = "reply" if step.replies and not step.on_words else step.expects
        return replace(
            request, ticket=self._ticket, expects=expects, goes_round=bool(step.on_words)
        )

    @property
    def step(self) -> Step:
        plan = self.plan
        if plan is None:
            commands: dict[str, Handler] = {
                "new game": self._begin,
                "resume": lambda _: self._resume(),
                "play again": self._play_again,
            }
            if practise := self._practise:
                commands |= {"yes": lambda _: practise(), "no": self._decline}
                return Step("question", "setup.steps.practice", {}, commands)
            return Step("ready", "setup.steps.idle", {}, commands, synonyms={"next": "resume"})
        if not plan.game:
            games = {game: self._choosing(game=game) for game in GAMES}
            return Step(
                "question", "setup.steps.game", {}, games, replies=tuple(games), on_talk=self._game
            )
        if not self._has_everyone:
            same = {"same players": self._same} if self._last.players else {}
            return Step(
                "player",
                f"setup.steps.{'names_or_same' if same else 'names'}",
                commands={"everyone": self._finish_names, **same},
                synonyms={"next": "everyone", "confirm": "everyone"},
                on_words=self._take_names,
                expects="answer",
            )
        way = "setup.with_phones" if plan.phones else f"{plan.game}-setup.without_phones"
        values = {
            "game": self.language.say(f"{plan.game}.name"),
            "names": self.language.join(plan.players),
            "way": self.language.say(way),
        }
        commands = {
            "next": lambda _: self._start(plan),
            "phones": self._choosing(phones=True),
            "no phones": self._choosing(phones=False),
        }
        synonyms = {"yes": "next", "confirm": "next"}
        return Step("confirm", "setup.steps.start", values, commands, "next", synonyms)

    def command(self, name: str) -> None:
        with self._turn():
            self._obey(Command(name))

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Addressed):
            with self._turn():
                self._reply_to(Words(event.transcript))
        elif isinstance(event, events.Heard) and event.transcript.text:
            with self._turn(interrupts=False):
                self._overhear(Words(event.transcript))

    @property
    def _understanding(self) -> Understanding:
        step = self.step
        handlers: dict[str, Handler] = {
            "hello": self._greet,
            "help": does(Line(self.captions.hint(step))),
            "repeat": does(Line(self.captions.prompt(step) or self.captions.hint(step))),
            "stop": does(None),
            "new game": self._begin,
            **{game: self._choosing(game=game) for game in GAMES},
        }
        if self.plan:
            handlers |= {"undo": self._undo, "no": self._undo, "cancel": self._cancel}
            handlers |= {"leave": self._remove, "join": self._add}
        synonyms = {synonym: step.commands[name] for synonym, name in step.synonyms.items()}
        return Understanding(self.book, step, {**handlers, **step.commands, **synonyms}, {})

    def _reply_to(self, words: Words) -> None:
        meant = self._understanding.addressed(words) if words.transcript.text else Command("help")
        self._obey(meant or Command(""))

    def _overhear(self, words: Words) -> None:
        found = self.book.meanings(words.transcript, spoken=True) if self.step.on_words else []
        command = next((each for each in found if each.name in _AFTER_THE_NAMES), None)
        self._obey(command or self._understanding.overheard(words, is_late=False))

    def _obey(self, meant: "Command | Outcome") -> None:
        self.is_cancelled = False
        if isinstance(meant, Command):
            here, hint = self._understanding, self.captions.hint(self.step)
            sorry = Line(self.language.paragraph(self.language.say("setup.sorry"), hint))
            meant = here.handlers[name](meant) if (name := here.name_here(meant.name)) else sorry
        if isinstance(meant, Line):
            self.captions.add(meant)

    def _ask(self, aloud: bool) -> None:
        step = self.step
        if self.plan and (step.key, step.values) != self._asked:
            self._ticket += 1
            self.captions.ask(step, with_recap=False)
        self._asked = step.key, step.values

    def _begin(self, _: Command) -> None:
        self.plan, self._has_everyone, self._asked = Plan(phones=self._last.phones), False, None

    def _play_again(self, _: Command) -> None:
        require(self._last.players, "no_last_players")
        self.plan, self._has_everyone = self._last, True

    def _greet(self, _: Command) -> Outcome:
        practise = self.on_hello()
        self._practise = None if self.plan else practise
        offer = self.captions.prompt(self.step) if self._practise else ""
        return Line(self.language.paragraph(self.language.say("table.hello"), offer))

    def _decline(self, _: Command) -> Outcome:
        self._practise = None
        return Line(self.language.say("setup.no_practice"))

    def _change(self, **changes: Any) -> None:
        self.plan = replace(self.plan or Plan(phones=self._last.phones), **changes)

    def _choosing(self, **changes: Any) -> Handler:
        def choose(_: Command) -> None:
            self._change(**changes)
            # Even a choice that changes nothing gets a reply.
            self._asked = None

        return choose

    def _game(self, words: Words) -> Outcome:
        heard = {sound for text in words.texts for sound in sounds(text, self.language)}
        for game in GAMES:
            name = sounds(self.language.say(f"{game}-setup.said"), self.language)
            if distance(heard, name) <= _LIKE_A_NAME:
                self._change(game=game)
                return Line("")
        return None

    def _take_names(self, words: Words) -> Outcome:
        said, language = words.transcript.text, self.language
        if (mended := talk.correction(said, language)) and self._players:
            self._change(players=self._players[:-1])
        elif talk.is_other_talk(said, language):
            return None
        return self._seat(self._names_in(mended or said))

    def _names_in(self, said: str) -> list[str]:
        language = self.language
        between = language.data("commands.between_players")
        parts = (part.strip(PAUSES) for part in split(between, said, language))
        names = (
            next((name for _, name in framed("names.introductions", part, language)), part)
            for part in parts
        )
        return [self._as_known(n) for n in names if 0 < len(n.split()) <= _MOST_NAME_WORDS]

    def _as_known(self, heard: str) -> str:
        """A name from an earlier game keeps its spelling. A "say it as" need only be near."""
        written = {name: name for name in self._last.players}
        written |= {said: name for name, said in self._settings.say_as.items()}
        own = sounds(heard, self.language)
        same = [said for said in written if not own.isdisjoint(sounds(said, self.language))]
        said_as = list(self._settings.say_as.values())
        near = [said_as[place] for place in fitting_names([heard], said_as, self.language)]
        known = [written[said] for said in (*same, *near) if written[said] not in self._players]
        return known[0] if known else heard if not heard.islower() else heard.title()

    def _seat(self, names: Sequence[str]) -> Outcome:
        for name in names:
            seating = Seating(self._players).joined(name, _MOST_PLAYERS)
            self._change(players=seating.names)
        said = self.language.say("setup.seated", names=self.language.join(names))
        return Line(said) if names else None

    @property
    def _players(self) -> tuple[str, ...]:
        return self.plan.players if self.plan else ()

    def _add(self, command: Command) -> Outcome:
        names = self._names_in(command.text or "")
        return self._seat(names) or Line(self.language.say("table.join_whom"))

    def _remove(self, command: Command) -> Outcome:
        require(command.seat is not None, "unknown_name")
        name = self._players[command.seat or 0]
        self._change(players=tuple(each for each in self._players if each != name))
        return Line(self.language.say("setup.removed", name=name))

    def _same(self, command: Command) -> None:
        self._change(players=self._last.players)
        self._finish_names(command)

    def _finish_names(self, _: Command) -> None:
        if self.plan:
            sizes = game_named(self.plan.game).sizes
            Seating.of(self._players, sizes.fewest, sizes.most)
        self._has_everyone = True

    def _undo(self, command: Command) -> Outcome:
        if self._has_everyone:
            self._has_everyone = False
            return None
        if self._players:
            return self._remove(replace(command, seat=len(self._players) - 1))
        return self._choosing(game="")(command)

    def _cancel(self, _: Command) -> Outcome:
        self.plan, self._practise, self.is_cancelled = None, None, True
        return Line(self.language.say("setup.cancelled"))
