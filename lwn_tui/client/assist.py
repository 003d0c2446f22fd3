"""Help while typing: completions, and a preview of the result. Neither rolls, and neither changes anything."""

from collections.abc import Iterator
from contextlib import suppress

from lwn_tui.client import chances, completion, replies
from lwn_tui.commands import grammar, kinds, parser, typed_dice, who
from lwn_tui.commands.context import StepCommand
from lwn_tui.commands.spec import CommandSpec
from lwn_tui.engine import belongings
from lwn_tui.engine.health import amount_of
from lwn_tui.engine.resolve import Done
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.dice import parse_dice
from lwn_tui.state.story import LineKind
from lwn_tui.store.records import Attempt, Command, Pending
from lwn_tui.table import amend, corrections, submit, trial
from lwn_tui.table.builtin import history
from lwn_tui.table.oracles import PreviewOracle, WouldRoll
from lwn_tui.table.seat import Seat
from lwn_tui.text import listed
from lwn_tui.views import sheets
from lwn_tui.views.menu_models import Completions, Repeat
from lwn_tui.views.models import Outlook, Preview, Sheet

_REPEATED = ("hit", "heal", "cond", "use")
_THINGS = (kinds.HeldItem, kinds.HeldAbility)
_TARGET = "\ue000"  # stands for the target, in a line that is about to be cut there
_CORRECTIONS = (history.AMEND, history.RETRACT)


class Assist:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def completions(self, line: str) -> Completions:
        return completion.completions(self._seat, line)

    def usage(self, line: str) -> str:
        """Without an action's optional keys, which completion and its form give."""
        with suppress(UserError):
            spec = submit.find(self._seat.table.game.rules, grammar.verb_of(line)).spec
            return spec._replace(
                parameters=tuple(one for one in spec.parameters if not (one.named and spec.by_name))
            ).usage
        return ""

    def can_repeat(self, line: str) -> bool:
        """Whether it is an action, a hit, a healing or an effect."""
        name = grammar.verb_of(line)
        return name in self._seat.table.game.rules.actions or name in _REPEATED

    def repeat(self, line: str, actor: str) -> Repeat:
        """The command as `actor` would give it again, with new dice. If it lacks the ability, the first user does."""
        spec = submit.find(self._seat.table.game.rules, grammar.verb_of(line)).spec
        words = parser.with_ability_joined(spec, grammar.split(line), self._seat.situation())
        own_keys = {one.name for one in spec.parameters} if spec.by_name else words.keys.keys() - {"dice", "force"}
        line = str(words._replace(keys={key: text for key, text in words.keys.items() if key in own_keys}))
        if spec.actor and actor and self._has_all_that_it_names(spec, line, actor):
            line = parser.with_argument(line, spec, spec.actor.name, actor)
        target = amend.target_of(spec)
        if target is None or (spec.actor and target == spec.actor.name) or target not in parser.bind(spec, words):
            return Repeat(line)
        before, _, after = parser.with_argument(line, spec, target, _TARGET).partition(_TARGET)
        return Repeat(before, after, aimed=True)

    def _has_all_that_it_names(self, spec: CommandSpec, line: str, handle: str) -> bool:
        ref, typed = self._seat.lens().by_handle(handle), parser.bind(spec, grammar.split(line))
        things = [typed[one.name] for one in spec.parameters if one.name in typed and isinstance(one.kind, _THINGS)]
        with suppress(UserError):
            return ref is not None and all(belongings.find_ability(ref, thing) for thing in things)
        return False

    def names_someone(self, text: str) -> bool:
        with suppress(UserError):
            return bool(who.find(text, self._seat.site.creatures, self._seat.sight))
        return False

    def names_a_pc_elsewhere(self, text: str) -> bool:
        """By its handle or its whole name."""
        party = (one for one in self._seat.known_state().everyone() if one.player)
        return any(text.casefold() in (one.handle, one.title.casefold()) for one in party)

    def preview(self, line: str) -> Preview:
        """A player's command is not tried out, since its result could rest on a secret."""
        seat = self._seat
        try:
            found, command = submit.understand(seat, grammar.tidy(line))
            if found.spec in _CORRECTIONS:
                history.amendment_of(seat.table.game, command)
                return Preview("", Outlook.UNSETTLED)
            if isinstance(found, StepCommand) and found.previewed and seat.sight.gm:
                return Preview(self._result(self._done(command)))
        except WouldRoll as pause:
            return Preview(pause.deed, Outlook.UNSETTLED)
        except UserError as error:
            return self._refused(error)
        if found.spec.name in seat.table.game.rules.actions:
            return Preview("", Outlook.UNSETTLED)
        return Preview(found.spec.about)

    def _refused(self, error: UserError) -> Preview:
        outlook = Outlook.MISTYPED if isinstance(error, Mistyped) else Outlook.REFUSED
        return Preview(replies.refusal(self._seat, error).lines[0], outlook)

    def settle(self, line: str, preview: Preview) -> Iterator[Preview | None]:
        """The rest of an unsettled preview. It yields None as it works, so that a screen can answer keys between."""
        try:
            found, command = submit.understand(self._seat, grammar.tidy(line))
            if found.spec in _CORRECTIONS:
                yield from self._correction(command)
                return
            for odds in chances.of_command(self._seat, command):
                yield Preview(" · ".join(filter(None, [preview.text, odds]))) if odds else None
        except UserError as error:
            if not preview.text and self._seat.sight.gm:
                yield self._refused(error)

    def _correction(self, command: Command) -> Iterator[Preview | None]:
        table = self._seat.table
        if (amendment := history.amendment_of(table.game, command)) is None:
            yield Preview("that is the step as it stands")
            return
        version = table.version
        replay = amend.Replay(table, Pending(Attempt("", amendment)), table.asking(False), PreviewOracle)
        try:
            for _ in replay:
                yield None
                if table.version != version:
                    return
        except WouldRoll as pause:
            yield Preview(f"step {replay.current.number} now {pause.deed}, and the rest is replayed")
        else:
            yield Preview(corrections.summary(table.game.rules, replay))

    def _done(self, command: Command) -> Done:
        table = self._seat.table
        attempt = Attempt("", command, nonce="c", audience=table.has_audience)
        _, done = trial.run(table.game, table.game.state, PreviewOracle(attempt, table.asking(False)))
        assert isinstance(done, Done)
        return done

    def _result(self, done: Done) -> str:
        """Whose health changes, or else the story."""
        old, new, changes = self._seat.lens(), self._seat.lens_after(done.state), []
        for id, creature in new.site.creatures.items():
            if old.site.creatures.get(id, creature) is not creature:
                before, now = old.public(amount_of, old.world.ref(id)), new.public(amount_of, new.world.ref(id))
                if before is not None and now is not None and before != now:
                    fate = ", dead" if new.public(new.world.ref(id).read, "dead") else ""
                    changes.append(f"{creature.title}: {before} → {now} {old.rules.health_label}{fate}")
        story = (line.text for passage in done.story for line in passage.lines if line.kind is not LineKind.ROLL)
        return listed(changes, most=3) or " ".join(story)

    def sheet_after(self, line: str, handle: str) -> Sheet | None:
        """The sheet as it would be after this command."""
        seat = self._seat
        try:
            found, command = submit.understand(seat, grammar.tidy(line))
            if not (isinstance(found, StepCommand) and found.previewed and seat.sight.gm):
                return None
            state = self._done(command).state
        except (UserError, WouldRoll):
            return None
        lens = seat.lens_after(state)
        ref = lens.by_handle(handle)
        return sheets.sheet(lens, ref) if ref else None

    def answer(self, text: str, which: int = 1) -> Preview:
        """What a roll comes to, if this is the answer to it."""
        seat = self._seat
        waiting = seat.questions()[which - 1 : which]
        if not waiting or not (question := waiting[0].question).dice or not text.strip():
            return Preview()
        dice = parse_dice(question.dice)
        try:
            words = typed_dice.answer_to(question, text, seat.sight, seat.table.numbers_are_results).split()
            total = typed_dice.total_of(dice, list(map(typed_dice.read, words)))
        except UserError as error:
            return Preview(str(error), Outlook.MISTYPED)
        if total is None:
            return Preview("and more dice to come")
        if not question.bonus or not seat.sight.knows(question.bonus_secrets):
            return Preview(f"{total} on the dice")
        return Preview(f"{total} {'+' if question.bonus > 0 else '−'} {abs(question.bonus)} = {total + question.bonus}")
