"""A browser's seat with no socket, which taps whatever its page offers, as the script would."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from lwn_tui.web.page import Page
from lwn_tui.web.taps import tap_in

TYPED = ["", "", "1", "3", "4 5", "12", "prone", "b", "yes", "-1", "9" * 12, '"', "ゼ", "<b>", "why", "next"]


class _Elements(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree, self.open = TreeBuilder(), []

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, dict(attributes))
        self.open.append(tag)
        if tag in ("input", "br"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag, self.rawdata
        self.tree.end(tag)


def element(piece):
    """The script takes each piece to be one whole element, and the tree refuses a second."""
    parser = _Elements()
    parser.feed(piece)
    assert not parser.open, piece
    return parser.tree.close()


def offered(parts, dice):
    """One tap that these parts of a page offer, as a wish, a subject and a form; the front ones are likelier."""
    live = {id: [one for one in pieces if "data-wish" in one or "data-row" in one] for id, pieces in parts.items()}
    ids = [id for id in (*live, "main", "main", "main", "waiting", "deeds") if live.get(id)]
    if not ids:
        return "ping", "", {}
    root = element(dice.choice(live[dice.choice(ids)]))
    if row := root.get("data-row"):
        left, _, width, _ = map(int, root.get("viewbox").split())
        return "square", f"{dice.randrange(left, left + width) // 10},{row}", {}
    forms = {inner: form for form in root.iter("form") for inner in form.iter()}
    control = dice.choice([one for one in root.iter() if one.tag == "button" or "data-on-change" in one.attrib])
    own = {control.get("name"): control.get("value")} if control.get("name") else {}
    if control.tag == "button" and control.get("data-wish"):
        form = _filled(forms[control], control, dice) if "data-with-form" in control.attrib else own
        return control.get("data-wish"), control.get("data-subject", ""), form
    form = forms[control]
    return form.get("data-wish"), form.get("data-subject", ""), _filled(form, control, dice) | own


def _filled(form, button, dice):
    values = {}
    for field in form.iter():
        if field.tag == "select":
            options = [one.get("value") for one in field.iter("option")]
        elif field.tag != "input":
            continue
        elif field.get("type") == "checkbox":
            options = [field.get("value")] if dice.random() < 0.3 else []
        elif field.get("type") == "range":
            options = [field.get(end) for end in ("min", "max", "value")]
        else:
            options = TYPED if "required" in field.attrib or dice.random() < 0.5 else [""]
        if options:
            values.setdefault(field.get("name"), []).append(dice.choice(options))
    return {name: button.get("data-joined", ",").join(texts) for name, texts in values.items()}


class Thumb:
    def __init__(self, client):
        self.client, self.page = client, Page(client, "")
        self.look()

    def look(self):
        self.shown = self.page.render()
        return str(self.shown)

    def tap(self, dice):
        """Returns the wish. Some come from a page that has not yet caught up with the table."""
        if dice.random() < 0.8:
            self.look()
        wish, subject, form = offered(self.shown.parts, dice)
        message = {"n": 1, "version": self.shown.facts["version"], "wish": wish, "subject": subject, "form": form}
        self.page.take(tap_in(message))
        self.look()
        return wish
