"""Commands that add, correct, hide and remove creatures."""

from lwn_tui.commands import add_creatures, kinds, squares
from lwn_tui.commands.context import CommandContext, step_command
from lwn_tui.commands.parameters import COUNT, JUST_ONE, WHO
from lwn_tui.commands.situation import Listing
from lwn_tui.commands.spec import CommandSpec, Keys, Parameter, Right
from lwn_tui.engine import handles, initiative, items, order, resolve
from lwn_tui.engine.interpreter import fields, roster, sheets
from lwn_tui.engine.refs import CreatureRef
from lwn_tui.engine.run import Run
from lwn_tui.engine.templates import in_words
from lwn_tui.errors import Mistyped, UserError
from lwn_tui.formula.number import PUBLIC, Secrets
from lwn_tui.rules import values
from lwn_tui.state.models import Creature
from lwn_tui.state.story import GM_ONLY
from lwn_tui.text import quoted, spaced, suggestion

NAME = Parameter("name", kinds.Text(Listing.LIBRARY), phrase=True)
SUBJECT = Parameter("who", kinds.CreaturesOr("scene", "site"))
OPTION = Parameter("option", kinds.Choice("option", lambda rules: rules.options), label="NAME")
VALUE = Parameter("value", kinds.Text(), phrase=True)

ADD = CommandSpec(
    "add",
    "Adds creatures, from the library or from defaults. side=party makes a PC.",
    (COUNT, NAME),
    keys=Keys(sheets.keys),
)


@step_command(ADD)
def add(context: CommandContext) -> None:
    run, name, keys = context.run, context[NAME], context.keys_for(context.rules.fields)
    if not keys:
        add_creatures.refuse_near_miss(context.inputs, name)
    count = add_creatures.how_many(run, context.get(COUNT, JUST_ONE))
    refs, from_defaults = add_creatures.arrivals(run, context.inputs, name, count, keys)
    add_creatures.announce(run, refs)
    for ref in refs:
        items.check_equipped(run, ref, [item for item in ref.now.items if item.slot not in keys])
    if from_defaults and not refs[0].now.player:
        add_creatures.say_it_is_new(run, context.inputs, refs[0].now.name, keys)
    if refs and "items" in keys:
        add_creatures.say_what_has_no_rules(run, list(refs[0].now.items))


@step_command(
    CommandSpec(
        "set",
        "Corrects any value, and triggers no rule; auto goes back to the rules' own. name= renames a creature, and"
        " set site notes= keeps a note on a room.",
        (SUBJECT,),
        Right.SUGGEST,
        Keys(sheets.keys, required=True),
    )
)
def set_values(context: CommandContext) -> None:
    if context.word(SUBJECT) == "scene":
        _set_scene(context)
    elif context.word(SUBJECT) == "site":
        _set_site(context)
    for ref in context.refs(SUBJECT):
        _correct(context, ref)


def _correct(context: CommandContext, ref: CreatureRef) -> None:
    run, old, keys = context.run, ref.now, context.keys_for(context.rules.fields)
    hidden = values.flag(keys.pop("hidden"), "hidden") if "hidden" in keys else None
    if hidden:
        run.change(ref, hidden=True)
    sheets.apply(run, ref, keys)
    items.check_equipped(run, ref, old.items)
    if "name" in keys:
        _follow_name(context, ref)
    if ref.now.alias != old.alias:
        _follow_alias(context, ref)
    _follow_side(run, ref, old)
    if hidden is False and old.hidden:
        handles.reveal(run, ref)
    for key, typed in context.command.keys.items():
        context.say(ref.now, ": ", _correction(ref, old, key, typed), secrets=_secrets_of(run, ref, key))
    add_creatures.say_what_has_no_rules(run, list(ref.now.items[len(old.items) :]))


def _follow_name(context: CommandContext, ref: CreatureRef) -> None:
    run = context.run
    name, number = add_creatures.without_number(ref.now.name)
    if not number:
        handles.renumber(run, ref)
        return
    wanted = ref.now.name.casefold()
    others = (one for one in run.creatures.values() if one.id != ref.id and context.sight.sees(one))
    if twin := next((one for one in others if one.title.casefold() == wanted), None):
        raise UserError(f"There is a {twin.title} already ({twin.handle}). Choose another name or number.")
    run.change(ref, name=name, number=number)


def _follow_alias(context: CommandContext, ref: CreatureRef) -> None:
    """Players who have seen it in this fight keep the handle that they know."""
    run, handle = context.run, ref.now.handle
    if not ref.now.alias or (context.audience and run.fight.raging):
        handles.renumber(run, ref)
        return
    handles.take_alias(run, ref)
    if ref.now.handle != handle:
        context.say(ref.now, f" is now {ref.now.handle}, so that its handle gives nothing away.", secrets=GM_ONLY)


def _follow_side(run: Run, ref: CreatureRef, old: Creature) -> None:
    if ref.now.side != old.side and order.by_side(run):
        run.change(ref, standing=None)
        if run.fight.round:
            initiative.enrol(run, [ref])


def _correction(ref: CreatureRef, old: Creature, key: str, typed: str) -> str:
    if key == "notes":
        return "notes changed. Its player can read them." if ref.now.player else "notes changed."
    if key == "name":
        return f"renamed from {old.title}."
    rules = ref.world.rules
    shown = in_words(ref.read(key)) if key in rules.fields or key in rules.stats else typed
    return f"{spaced(key)} set to {shown or 'nothing'}."


def _secrets_of(run: Run, ref: CreatureRef, key: str) -> Secrets:
    """Players are not told of corrections to a foe, since even one's happening may be a secret."""
    declared = key in run.rules.fields or key in run.rules.stats or key in run.rules.game.slots
    return run.provenance.watch(ref.read, key)[1] if ref.now.player and declared else GM_ONLY


def _set_scene(context: CommandContext) -> None:
    run, known = context.run, context.rules.scene_fields
    for key, text in context.command.keys.items():
        if key not in known:
            raise Mistyped(f"The scene has no {quoted(key)}.{suggestion(key, known)}")
        value = values.stored(known[key], text, key)
        secrets = GM_ONLY if known[key].show == "gm" else PUBLIC
        context.say(f"The scene's {spaced(key)} is {in_words(value)}.", secrets=secrets)
        fields.set_scene_field(run, key, value, value)


def _set_site(context: CommandContext) -> None:
    run = context.run
    for key, text in context.command.keys.items():
        if key == "notes":
            run.change_site(notes=values.text(text, key))
        elif key == "start":
            words = [] if text == "none" else text.split()
            run.change_site(entrance=tuple(squares.square(run.board, word) for word in words))
        else:
            raise Mistyped(f"A site has no {quoted(key)}. Try notes or start.")
        context.say(f"The site's {key} changed.", secrets=GM_ONLY)


@step_command(CommandSpec("remove", "Takes creatures away from the table.", (WHO,)))
def remove(context: CommandContext) -> None:
    run, refs = context.run, context.refs(WHO)
    for ref in refs:
        context.say(ref.now, " is removed.", secrets=add_creatures.preparation(run, [ref]))
    roster.remove(run, refs)
    gone = {ref.now.name for ref in refs}
    for creature in list(run.creatures.values()):
        if creature.player and creature.number and creature.name in gone:
            handles.renumber(run, run.ref(creature.id))


@step_command(CommandSpec("hide", "Hides creatures from the players.", (WHO,)))
def hide(context: CommandContext) -> None:
    for ref in context.refs(WHO):
        context.run.change(ref, hidden=True)
        context.say(ref.now, " is hidden.")


@step_command(
    CommandSpec(
        "reveal", "Shows hidden creatures to the players; of those that they see already, the true name.", (WHO,)
    )
)
def reveal(context: CommandContext) -> None:
    run, refs = context.run, context.refs(WHO)
    hidden = [ref for ref in refs if ref.now.hidden]
    disguised = [] if hidden else [ref for ref in refs if ref.now.alias]
    if not hidden and not disguised:
        raise UserError(f"{refs[0].now.title} is not hidden." if len(refs) == 1 else "None of them is hidden.")
    for ref in hidden:
        handles.reveal(run, ref)
    for ref in disguised:
        known_as = ref.now.public_title
        run.change(ref, alias="")
        handles.renumber(run, ref)
        context.say(f"{known_as} is ", ref.now, ".")


@step_command(CommandSpec("option", "Changes one of the game's options or house rules.", (OPTION, VALUE)))
def option(context: CommandContext) -> None:
    run, name = context.run, context[OPTION]
    run.set_options({**run.options, name: values.stored(run.rules.options[name], context[VALUE], name)})
    context.say(f"The option {spaced(name)} is now {in_words(run.options[name])}.")
    home = run.site.name
    for site in run.state().sites.values():
        resolve.go_to(run, site.name)
        if run.fight.round:
            initiative.enrol(run, [])
    resolve.go_to(run, home)
