from lwn_tui.hosting import codes


def test_wrong_codes_count_by_seat_and_address_under_a_cap_for_the_address():
    guesses = codes.Guesses()
    for _ in range(10):
        guesses.fail("here", "bob")
    assert "10 wrong codes for this seat" in guesses.refusal("here", "Bob")
    assert (guesses.refusal("here", "ann"), guesses.refusal("there", "bob")) == ("", "")
    for number in range(40):
        guesses.fail("here", f"seat{number}")
    assert "50 wrong codes from your address" in guesses.refusal("here", "ann")
