"""How many may be connected at once."""

MOST_CONNECTIONS = 64  # that have logged in
MOST_PER_SEAT = 16
MOST_STRANGERS = 12  # connections from one address that have not logged in; a further one takes the oldest's place
MOST_BROWSER_STRANGERS = 48  # a browser opens several, and behind a proxy all have one address
MOST_STRANGERS_IN_ALL = 128
LOGIN_TIME = 120
CLOSED = "The GM has closed the table. Your seat is kept."


def refusal(seat: str, seated: list[str]) -> str:
    """Why there is no room for one more on this seat, beside the connections that have logged in; else ""."""
    if seated.count(seat) >= MOST_PER_SEAT:
        return f"This seat has {MOST_PER_SEAT} connections already, which is the limit. Close one, and join again."
    if len(seated) >= MOST_CONNECTIONS:
        return f"This table has {MOST_CONNECTIONS} connections already, which is the limit."
    return ""
