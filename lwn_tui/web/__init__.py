"""Seats in a browser. The server renders each page from a `Client`; the script only swaps its parts."""
