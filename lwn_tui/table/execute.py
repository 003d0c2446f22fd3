"""Takes a command through the engine to the disk: as a step, or as questions that wait for their answers."""

import random
from collections.abc import Set
from contextlib import suppress

from attrs import evolve

from lwn_tui.commands import catalogue, grammar, parser
from lwn_tui.commands.situation import Situation
from lwn_tui.engine import resolve
from lwn_tui.engine.resolve import Done, Paused, Work
from lwn_tui.engine.templates import line_of
from lwn_tui.errors import NotAllowed, UserError
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.state import changes
from lwn_tui.state.changes import WHOLE_GAME
from lwn_tui.state.models import MAIN, State
from lwn_tui.state.story import GM_ONLY, Line, Passage
from lwn_tui.store.journal import Step
from lwn_tui.store.records import Attempt, Command, Entry, Pending, StepKind
from lwn_tui.table import amend, corrections, offers, trial
from lwn_tui.table.asking import Asking, RealDice
from lwn_tui.table.game import Game, Pendings
from lwn_tui.table.oracles import TableOracle, sight_of
from lwn_tui.table.table import Table
from lwn_tui.text import quoted
from lwn_tui.views.sight import Sight

MOST_WAITING = 40
BACKUP_INTERVAL = 60  # seconds between the backups that the ends of fights make

Story = tuple[Passage, ...]


def new_attempt(table: Table, line: str, command: Command, seat: str, sight: Sight) -> Attempt:
    owns = None if sight.gm else tuple(sorted(sight.owns))
    return Attempt(line, command, seat, owns, nonce_from(table.dice), audience=table.has_audience)


def nonce_from(dice: random.Random) -> str:
    """Ids are random, so that a seat never comes to own a creature that merely took another's place."""
    return f"c{dice.getrandbits(40):010x}"


def understood(game: Game, state: State, site: str, line: str, sight: Sight) -> Command:
    """A line that no seat has just typed: a rule's prompt, or one stored before commands were."""
    found = catalogue.find(game.rules, grammar.verb_of(line))
    if found is None:
        raise UserError(f"{game.rules.name} has no command {quoted(grammar.verb_of(line))}.")
    return parser.parse(line, found.spec, Situation(game.rules, state, state.sites[site], sight))


def advance(table: Table, game: Game, task: Pending, interactive: bool, yields: bool = False) -> Story:
    """Runs a command, or runs it again with more answers. One that `yields` is refused if a waiting one would lapse."""
    if amend.is_amendment(task.attempt):
        return _amend(table, game, task, interactive)
    replaced, base = _starting_point(game, task)
    task, outcome = _tried(table, game, task, base, interactive)
    if isinstance(outcome, Paused):
        _wait(game, task)
        return ()
    made, others = changes.difference(game.state, outcome.state), _without(game, task)
    changed = changes.sites_in(made.changes)
    if yields:
        _refuse_if_in_the_way(table, game, others, outcome.state, changed)
    entry = trial.entry_of(table, game, task.attempt, base, outcome)
    entry = evolve(
        entry,
        offers=(*entry.offers, *(one for one in task.carried if all(one.id != new.id for new in entry.offers))),
        open_before=offers.outlasting(game, made.changes, task.replaces),
        prompt=task.prompt,
        came_from=_came_from(table, game),
    )
    before = game.state
    facts = table.arriving_in(game) if made.changes or entry.came_from else {}
    if replaced:
        game.replace(replaced, entry, base, outcome.state, others, facts)
    else:
        game.commit(entry, outcome.state, made, others, facts)
    table.learn(facts)
    if any(
        site.fight.raging and not game.state.sites.get(name, site).fight.raging for name, site in before.sites.items()
    ):
        table.file.back_up_soon(BACKUP_INTERVAL)
    return (*entry.story, *refresh_waiting(table, game, changed))


def _came_from(table: Table, game: Game) -> str:
    current = table.facts.get("game", game.id)
    return "" if current == game.id else current


def _starting_point(game: Game, task: Pending) -> tuple[Step | None, State]:
    if not task.replaces:
        return None, game.state
    step = next((step for step in offers.offering_steps(game) if step.entry.id == task.replaces), None)
    if step is None or offers.is_fixed_in_place(game, step):
        raise NotAllowed("That offer has gone.")
    return step, game.before(step)


def _tried(table: Table, game: Game, task: Pending, base: State, interactive: bool) -> tuple[Pending, Done | Paused]:
    attempt, asking = task.attempt, table.asking(interactive)
    if attempt.command is None:
        attempt = evolve(attempt, command=understood(game, base, MAIN, attempt.line, sight_of(attempt)))
    attempt, outcome = trial.run(game, base, TableOracle(attempt, asking))
    if isinstance(outcome, Paused):
        questions = trial.questions(game, base, attempt, asking, outcome.question)
        story = trial.with_audiences(table, game, outcome.story, base, base)
        return evolve(task, attempt=attempt, questions=questions, story=story), outcome
    return evolve(task, attempt=attempt), outcome


def _without(game: Game, task: Pending) -> Pendings:
    return tuple(one for one in game.pendings if one.attempt.nonce != task.attempt.nonce)


def _wait(game: Game, task: Pending) -> None:
    """One that was waiting already keeps its place in the line."""
    if task.since is None:
        task = evolve(task, since=game.journal.head)
    waiting = {one.attempt.nonce: one for one in (*game.pendings, task)}
    if len(waiting) > MOST_WAITING:
        raise NotAllowed(f"{MOST_WAITING} commands are waiting for answers already. Answer or cancel one first.")
    game.wait(tuple(waiting.values()))


def _concerned(waiting: Pendings, changed: Set[str]) -> list[Pending]:
    if not changed:
        return []
    return [one for one in waiting if WHOLE_GAME in changed or one.site in changed or one.replays]


def _refuse_if_in_the_way(table: Table, game: Game, waiting: Pendings, state: State, changed: Set[str]) -> None:
    for task in _concerned(waiting, changed):
        if amend.is_amendment(task.attempt):
            continue
        try:
            still_asks = not task.replaces and isinstance(_tried(table, game, task, state, True)[1], Paused)
        except UserError:
            still_asks = False
        if not still_asks:
            raise NotAllowed("Wait: a question is being answered, and this would change what it is about.")


def refresh_waiting(table: Table, game: Game, changed: Set[str], may_finish: bool = True) -> Story:
    """Something has changed under the waiting commands. Each keeps the answers whose questions still come."""
    story: Story = ()
    for old in _concerned(game.pendings, changed):
        task = next((one for one in game.pendings if one.attempt.nonce == old.attempt.nonce), None)
        if task is None:
            continue
        try:
            if may_finish:
                story += advance(table, game, task, interactive=True)
            else:
                _keep_waiting(table, game, task)
        except UserError:
            story += drop(game, task, "no longer applies, and was dropped")
    return story


def _keep_waiting(table: Table, game: Game, task: Pending) -> None:
    if amend.is_amendment(task.attempt):
        raise NotAllowed("The history has changed.")
    task, outcome = _tried(table, game, task, _starting_point(game, task)[1], interactive=True)
    if not isinstance(outcome, Paused):
        raise NotAllowed("It has nothing more to ask.")
    _wait(game, task)


def drop(game: Game, task: Pending, news: str) -> Story:
    """The passage that it returns is in no step."""
    game.wait(_without(game, task))
    return (Passage("", (line_of(f"{task.attempt.line} {news}.", secrets=GM_ONLY),)),)


def withdraw(table: Table, game: Game, task: Pending, seat: str, sight: Sight) -> Story:
    """A player who has seen dice cannot take them back unnoticed."""
    if sight.gm or not (task.attempt.rolls or task.attempt.totals) or task.replaces:
        game.wait(_without(game, task))
        return ()
    told: list[Line] = [line for passage in task.story for line in passage.lines]
    passage = Passage(task.site, (*told, line_of(f"{seat} withdrew that command after its dice were rolled.")))
    story = trial.with_audiences(table, game, [passage], game.state, game.state)
    attempt = new_attempt(table, "cancel", Command("cancel", site=task.site), seat, sight)
    entry = Entry(attempt, StepKind.NOTE, story, open_before=offers.outlasting(game, {}))
    game.commit(entry, game.state, changes.Difference({}, {}), _without(game, task), {})
    table.learn({})
    return story


def _refuse_if_it_would_be(game: Game, waiting: list[Pending], attempt: Attempt) -> None:
    """Tries it after the waiting commands, with dice that are thrown away."""
    state, asking = game.state, Asking(random.Random(0), interactive=False, real_dice=RealDice.NONE)
    for task in waiting:
        if task.attempt.command is None or task.replaces or amend.is_amendment(task.attempt):
            continue
        if attempt.command and task.attempt.command.name == attempt.command.name:
            return
        with suppress(UserError):
            _, outcome = trial.run(game, state, TableOracle(task.attempt, asking))
            state = outcome.state if isinstance(outcome, Done) else state
    trial.run(game, state, TableOracle(attempt, asking))


def settle_by_defaults(
    table: Table, game: Game, waiting: list[Pending], before: Attempt
) -> tuple[Story, list[Command]]:
    """Time cannot pass under a question. Returns also the commands that were so finished."""
    story: Story = ()
    finished = []
    if waiting:
        _refuse_if_it_would_be(game, waiting, before)
    ids = {one.attempt.nonce for one in waiting}
    while task := next((one for one in game.pendings if one.attempt.nonce in ids), None):
        try:
            story += advance(table, game, task, interactive=False)
        except UserError:
            story += drop(game, task, "no longer applies, and was dropped")
        else:
            finished.append(task.attempt.command or Command(grammar.verb_of(task.attempt.line)))
    return story, finished


def _amend(table: Table, game: Game, task: Pending, interactive: bool) -> Story:
    replay = amend.Replay(table, task, table.asking(interactive))
    for _ in replay:
        pass
    if replay.question:
        _wait(game, evolve(task, questions=(replay.question,), replays=replay.replays))
        return ()
    entry, facts = corrections.entry_of(table, task.attempt, replay), table.arriving_in(game)
    game.rewrite(entry, replay.new, replay.state, _without(game, task), facts)
    table.learn(facts)
    story = replay.new[0][0].entry.story if replay.offer_taken else entry.story
    return (*story, *refresh_waiting(table, game, {WHOLE_GAME}))


def change_rules(table: Table, game: Game, line: str, seat: str, work: Work, rules: Ruleset | None = None) -> Story:
    """A step that asks nothing and is never replayed: it brings creatures into this game, or under new rules."""
    attempt = new_attempt(table, line, Command(grammar.verb_of(line)), seat, Sight(gm=True))
    state = evolve(game.state, rules=rules.digest) if rules else game.state
    done = resolve.resolve(rules or game.rules, state, MAIN, work, TableOracle(attempt, table.asking(False)))
    assert isinstance(done, Done)
    story = trial.with_audiences(table, game, done.story, state, done.state)
    entry, facts = Entry(attempt, StepKind.RULES, story, came_from=_came_from(table, game)), table.arriving_in(game)
    game.commit(entry, done.state, changes.difference(game.state, done.state), game.pendings, facts)
    table.learn(facts)
    return (*story, *refresh_waiting(table, game, {WHOLE_GAME}))
