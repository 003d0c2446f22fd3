"""Sends each key, click and paste to whatever is in front: a menu, the bar, a question, or the screen."""

from lwn_tui.table.grammar import word
from lwn_tui.ui import actions
from lwn_tui.ui.desk import Desk
from lwn_tui.ui.widgets.command_bar import CommandBar
from lwn_tui.ui.widgets.menu import Menu
from lwn_tui.views.models import Asked

_ANYWHERE = ("ctrl+g", "ctrl+q", "ctrl+p")
_NUMERIC = set("0123456789-t, ")


def key(desk: Desk, key: str) -> None:
    """`key` is a printable character, or Textual's name for any other key."""
    desk.messages = []
    if (desk.menu or desk.bar or desk.asking) and key in ("escape", "ctrl+c", *_ANYWHERE):
        desk.menu = desk.bar = desk.asking = None
        desk.weigh()
        if key not in _ANYWHERE:
            return
    if desk.menu:
        _in_menu(desk, desk.menu, key)
    elif desk.bar:
        _in_bar(desk, desk.bar, key)
    elif asking := desk.asking:
        if key == "enter":
            desk.asking = None
            asking.done(asking.editor.text)
        asking.editor.key(key)
    elif not (desk.view.question and _answers(desk, desk.view.question, key)):
        _on_screen(desk, key)


def _on_screen(desk: Desk, key: str) -> None:
    if not desk.screen.key(key):
        _at_large(desk, key)


def _in_menu(desk: Desk, menu: Menu, key: str) -> None:
    if topic := menu.picked_by(key):
        desk.menu = None
        menu.choose(topic)


def _in_bar(desk: Desk, bar: CommandBar, key: str) -> None:
    if key == "enter":
        desk.submit(bar)
    elif key == "backspace" and not bar.editor.text:
        desk.bar = None
    elif key in ("up", "down") and bar.label:  # only the plain bar has a history
        desk.bar = None
        _on_screen(desk, key)
    else:
        bar.key(key)
        desk.weigh()


def _answers(desk: Desk, question: Asked, key: str) -> bool:
    """A question takes only the keys that can answer it, so the GM is never locked out."""
    answer = desk.answer
    if key == "enter":
        desk.run(f"answer {word(answer.text)}" if answer.text.strip() else "answer")
        answer.set("")
    elif question.kind == "flag":
        return key in ("y", "n", "backspace") and (desk.run("back" if key == "backspace" else f"answer {key}") or True)
    elif key == "backspace" and not answer.text:
        desk.run("back")
    elif key == "tab" and question.choices:
        stem, comma, last = answer.text.rpartition(",")
        at = question.choices.index(last) + 1 if last in question.choices else 0
        answer.set(stem + comma + question.choices[at % len(question.choices)])
    elif len(key) == 1 and (
        key not in _NUMERIC if question.kind in ("roll", "number") else key in ":?" and not answer.text
    ):
        return False
    else:
        return answer.key(key)
    return True


def _at_large(desk: Desk, key: str) -> None:
    tabs = {kind.number: name for name, kind in desk.tabs().items()}
    if key in desk.keymap.actions:
        actions.perform(desk, desk.keymap.actions[key])
    elif offer := desk.offer_keys().get(key):
        desk.run(offer.command)
    elif key in tabs:
        desk.open(tabs[key])
    elif key in ("tab", "down", "shift+tab", "up"):
        desk.select(1 if key in ("tab", "down") else -1)
    elif key == "enter" and desk.selected and desk.may("actions"):
        actions.actions_of(desk, desk.selected)
    elif key == "escape":
        desk.look_as(None) if desk.seat is not desk.own_seat else desk.open("initiative")


def click(desk: Desk, meaning: str, offset: int) -> None:
    verb, _, argument = meaning.partition(" ")
    desk.messages = []
    if menu := desk.menu:
        if verb == "item" and menu.finder.point(int(argument)):
            key(desk, "enter")
        elif verb != "item":
            desk.menu = None
    elif verb == "key":
        key(desk, argument)
    elif verb == "complete" and desk.bar:
        desk.bar.complete(0, int(argument))
        desk.bar.refresh()
        desk.weigh()
    elif verb == "select":
        _select(desk, argument)
    elif verb:
        desk.bar = None
        _follow(desk, verb, argument, offset)


def _select(desk: Desk, handle: str) -> None:
    """With the bar open, a click on a creature types its handle."""
    if desk.bar:
        paste(desk, f"{handle} ")
    elif desk.selected == handle and desk.may("actions"):
        actions.actions_of(desk, handle)
    else:
        desk.selected = handle


def _follow(desk: Desk, verb: str, argument: str, offset: int) -> None:
    if verb == "action":
        actions.perform(desk, argument)
    elif verb in ("open", "run", "type"):
        {"open": desk.open, "run": desk.run, "type": desk.type}[verb](argument)
    else:
        desk.screen.click(verb, argument, offset)


def paste(desk: Desk, text: str) -> None:
    """Into whatever is being typed; otherwise a GM's paste is something to import."""
    if desk.menu:
        desk.menu.finder.editor.insert(text)
        desk.menu.finder.search()
    elif desk.bar:
        desk.bar.editor.insert(text)
        desk.bar.refresh()
        desk.weigh()
    elif desk.asking or desk.view.question:
        (desk.asking.editor if desk.asking else desk.answer).insert(text)
    elif desk.view.role == "gm" and text.strip():
        actions.import_from(desk, text)
