"""Turns the models into JSON and back."""

from functools import cache

import attrs
from cattrs import Converter
from cattrs.gen import make_dict_unstructure_fn

from lwn_tui.formula.number import Secrets
from lwn_tui.state.models import Values
from lwn_tui.structuring import plain_hook


@cache
def converter() -> Converter:
    """Writes no defaults, so that files stay short."""
    made = Converter(detailed_validation=False)
    made.register_unstructure_hook_factory(
        attrs.has, lambda kind: make_dict_unstructure_fn(kind, made, _cattrs_omit_if_default=True)
    )
    made.register_structure_hook_factory(attrs.has, lambda kind: plain_hook(made, kind))
    made.register_unstructure_hook_func(lambda kind: kind == Values, dict)
    made.register_structure_hook_func(lambda kind: kind == Values, lambda data, _: dict(data))
    made.register_structure_hook_func(lambda kind: kind == int | str, lambda data, _: data)
    made.register_unstructure_hook_func(lambda kind: kind == Secrets, sorted)
    return made
