"""The package has no import cycle outside the interpreter. Imports for types, and those inside functions, count."""

import graphlib

import grimp

INTERPRETER = "lwn_tui.engine.interpreter"


def test_no_cycle_outside_the_interpreter():
    graph = grimp.build_graph("lwn_tui", cache_dir=None)
    graph.squash_module(INTERPRETER)
    imports = {module: graph.find_modules_directly_imported_by(module) - {module} for module in graph.modules}
    assert set(graphlib.TopologicalSorter(imports).static_order()) == graph.modules
