import json

from hypothesis import given
from hypothesis import strategies as st

from lwn_tui.state.delta import delta, patched

DATA = st.recursive(
    st.integers(0, 3) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=12,
)


@given(DATA, DATA)
def test_a_stored_delta_leads_both_ways(old, new):
    change = json.loads(json.dumps(delta(old, new)))
    assert (patched(old, change, forward=True), patched(new, change, forward=False)) == (new, old)
