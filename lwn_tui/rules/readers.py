"""Turns a ruleset's entries into the classes of the schema: strictly to check them, and quickly to play by them."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import attrs
from cattrs import BaseConverter, Converter
from cattrs.gen import make_dict_structure_fn, override

from lwn_tui.formula.formula import Formula
from lwn_tui.formula.template import Template
from lwn_tui.formula.terms import Face
from lwn_tui.rules import step_reading
from lwn_tui.rules.steps import Block, Loop, Step, Words
from lwn_tui.structuring import Hook, plain_hook


def _exactly(kind: type, wanted: str) -> Hook:
    def read(value: object, _: object) -> object:
        if type(value) is not kind:
            raise TypeError(wanted)
        return value

    return read


_A_LIST = _exactly(list, step_reading.A_BLOCK)


def _face(value: object) -> Face:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise TypeError("a whole number, or a word in quotes")
    return value


def _with_hooks(made: BaseConverter, section: Callable[[type], Hook]) -> BaseConverter:
    made.register_structure_hook_factory(attrs.has, section)
    made.register_structure_hook_func(lambda kind: kind is object, lambda value, _: value)
    made.register_structure_hook(Step, lambda value, _: step_reading.read_step(value))
    made.register_structure_hook(Loop, lambda value, _: step_reading.loop(value))
    made.register_structure_hook_func(lambda kind: kind == Face, lambda value, _: _face(value))
    made.register_structure_hook(Formula, lambda value, _: step_reading.formula(value))
    made.register_structure_hook(Template, lambda value, _: step_reading.template(value))
    made.register_structure_hook_func(lambda kind: kind == Words, lambda value, _: step_reading.words(value))
    for kind, wanted in ((str, "text in quotes"), (int, "a whole number"), (bool, "true or false")):
        made.register_structure_hook(kind, _exactly(kind, wanted))
    return made


@cache
def strict() -> BaseConverter:
    """It reports every mistake, each with its place."""
    made = Converter()

    def section(kind: type) -> Hook:
        keywords: Any = {one.name: override(rename=one.name.rstrip("_")) for one in attrs.fields(kind)}
        read: Hook = make_dict_structure_fn(kind, made, _cattrs_forbid_extra_keys=True, **keywords)
        table = _exactly(dict, "a table")
        return lambda value, _: read(table(value, _), _)

    made.register_structure_hook(Block, lambda value, _: Block(made.structure(_A_LIST(value, _), tuple[Step, ...])))
    return _with_hooks(made, section)


@cache
def trusting() -> BaseConverter:
    made = BaseConverter(detailed_validation=False)
    made.register_structure_hook(Block, lambda value, _: Block(lambda: tuple(map(step_reading.read_step, value))))
    return _with_hooks(made, partial(plain_hook, made))
