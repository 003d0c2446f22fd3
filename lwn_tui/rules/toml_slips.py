"""Says where text stopped being TOML, and how the usual slips are mended."""

import re
from tomllib import TOMLDecodeError

from lwn_tui.rules.problems import Problem

_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")  # an attribute only from Python 3.14
_QUOTED = re.compile(r'""".*?"""|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#[^\n]*', re.DOTALL)
_PAIR = re.compile(r"([\w.-]+)\s*=\s*([^,}\]\n]*)")
_PLAIN = re.compile(r"true|false|[+-]?[\d_.]+|[\[{\"'].*")


def problem_of(file: str, text: str, error: TOMLDecodeError) -> Problem:
    lines, found = text.rstrip().split("\n"), _PLACE.search(str(error))
    cause = _PLACE.sub("", str(error))
    at_the_end = not (found and found[1]) or int(found[1]) > len(lines)
    number = len(lines) if at_the_end or not found else int(found[1])
    column = len(lines[-1]) if at_the_end or not found else int(found[2]) - 1
    number, cure = _cure(lines, number, column, cause)
    return Problem(file, "", f"this is not TOML: {cure or cause[:1].lower() + cause[1:]}", number, lines[number - 1])


def _cure(lines: list[str], number: int, column: int, cause: str) -> tuple[int, str]:
    """With the line to mend, which can come before the one where reading stopped."""
    line = lines[number - 1]
    before = _without_quoted("\n".join([*lines[: number - 1], line[:column]]))
    bare = _without_quoted(line)
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Cannot redefine", "Cannot mutate", "Duplicate")):
        return number, "this key or [heading] is written twice. Join the two, or rename one"
    if re.search("[“”‘’„]", bare):
        return number, 'it has curly quotes. Type straight ones, as in "text", in a plain text editor'
    if '"""' in before:
        return before[: before.index('"""')].count("\n") + 1, 'this """ is never closed'
    if cause.startswith("Unescaped '\\'"):
        return number, "write a backslash in a text twice, as \\\\"
    if re.search("[\"']", bare.replace('""', "")):
        return number, 'a quote is not closed on its line. A text of several lines goes in """three quotes"""'
    if re.search(r'""\w[^=,]*""', bare):
        return number, "inside \"double quotes\", a word goes in 'single ones'"
    if cure := _value_cure(bare) or _step_cure(bare, before, line[column:].strip()):
        return number, cure
    if opened := _unclosed_list(before):
        if line[column:].lstrip().startswith(("{", '"')) and before.rstrip().endswith(("}", '"')):
            return before.rstrip().count("\n") + 1, "a comma is missing between two members of this list"
        return opened, "the [ of this list is never closed. End the list with ]"
    if bare.lstrip().startswith("["):
        return number, "a heading is names joined by dots, with _ for a space, as in [effects.on_fire]"
    if cause.startswith("Expected '='"):
        return number, "write key = value, with _ for a space in the key. A remark starts with #"
    return number, ""


def _without_quoted(text: str) -> str:
    """Each text is left as an empty one, and each line where it was."""

    def emptied(found: re.Match[str]) -> str:
        if found[0] == '""' and text[found.end() :].startswith('"'):
            return found[0]
        return ("" if found[0][0] == "#" else '""') + "\n" * found[0].count("\n")

    return _QUOTED.sub(emptied, text)


def _value_cure(bare: str) -> str:
    for key, value in ((key, value.strip()) for key, value in _PAIR.findall(bare.replace("{", ",").replace("[", "[,"))):
        if value.lower() in ("true", "false", "yes", "no") and not _PLAIN.fullmatch(value):
            return f"write {key} = {'true' if value.lower() in ('true', 'yes') else 'false'}"
        if re.search(r'[\w"]\s+\w+\s*=(?!=)', value):
            return f"a comma is missing after the value of {key}"
        if value and not _PLAIN.fullmatch(value):
            return f'dice, formulas and words go in quotes: {key} = "{value}"'
    if word := re.search(r"=\s*\[(?:[^]{]*?,)??\s*(?!true|false)([A-Za-z]\w*)\s*[],]", bare):
        return f'each word of a list goes in quotes: "{word[1]}"'
    if re.search(r"=\s*$", bare):
        return "a value must begin on the line of its key"
    return ""


def _step_cure(bare: str, before: str, rest: str) -> str:
    if re.search(r'(^|[{,])\s*[\w"]+\s*:', bare):
        return "write key = value, with = in place of the colon"
    if before.count("{") > before.count("}"):
        if rest.startswith("}"):
            return "take out the comma before the }"
        if not rest or rest[0] in "#]":
            return 'a { table } must close on the line where it opens. Only a [list] or a """text""" in it may break'
    return ""


def _unclosed_list(before: str) -> int:
    """The line of the first [ that has no partner; 0 if there is none, or it is a heading's."""
    opened: list[int] = []
    for found in re.finditer(r"[][]", before):
        opened = [*opened, found.start()] if found[0] == "[" else opened[:-1]
    return before[: opened[0]].count("\n") + 1 if opened and before[: opened[0]].rstrip().endswith("=") else 0
