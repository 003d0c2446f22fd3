"""Opens a file, a folder or what was pasted, and chooses the reader for it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from lwn_tui.errors import UserError
from lwn_tui.importers import documents, notes, obsidian, tables, workbooks
from lwn_tui.importers.headings import Headings
from lwn_tui.importers.obsidian import Block
from lwn_tui.importers.record import Finding, Record, Remark
from lwn_tui.importers.stat_lines import StatLines
from lwn_tui.rules.ruleset import Ruleset
from lwn_tui.text import clean, quoted

LARGEST = 40_000_000  # bytes in a file
LARGEST_FOLDER = 200_000_000
MOST_FILES = 50_000
MOST_LINES = 100_000
IN_FOLDERS = (".md", ".json", ".db")

Source = Path | str | bytes  # a file or a folder, what was pasted, or standard input
_USUAL = ["utf_8", "utf_16", "cp1252"]  # the first that fits is right, however odd its text looks
_NO_PART = re.compile(r"^(?:[ \t]*(?:```|~~~)\w*|// .*|sep=.)$", re.MULTILINE)  # a fence, a remark, or Excel's hint
_YAML_KEY = r"""["']?[\w-]+["']? ?:(?:[ \t]|$)"""
_BARE_YAML = re.compile(rf"""\s*(?:---\n|#.*\n)*{_YAML_KEY}.*\n\s*(?:{_YAML_KEY}|#)""", re.MULTILINE)
_BLOCK_KEY = re.compile(r"""^["']?(?:[Nn]ame|hp|ac)["']? ?:(?!.*: \d)""", re.MULTILINE)


class Reader:
    def __init__(self, rules: Ruleset, encoding: str = "") -> None:
        self._headings = Headings(rules)
        self._encoding = encoding
        self._blocks: list[Block] = []

    def read(self, source: Source, among_others: bool = False) -> Iterator[Finding | None]:
        """Gives `None` for work that has as yet come to nothing. If it is `among_others`, places name the file."""
        if isinstance(source, Path) and source.is_dir():
            for path in _files_in(source):
                yield from self._in_folder(path, clean(path.relative_to(source).as_posix()))
        elif isinstance(source, Path):
            yield from self._placed(self._any(_bytes(source), source.stem), clean(source.name) * among_others)
        else:
            yield from self._placed(self._any(source, ""), "")

    def waiting(self) -> Iterator[Record]:
        """Obsidian's creatures, once every note that they may be built on has been read."""
        return obsidian.creatures(self._blocks, self._headings)

    def _placed(self, found: Iterator[Finding | Block], file: str) -> Iterator[Finding | None]:
        for one in found:
            place = ", ".join(filter(None, (file, one.place)))
            if isinstance(one, Block):
                self._blocks.append(one._replace(place=place))
                yield None
            elif isinstance(one, Remark):
                yield one._replace(place=place)
            else:
                one.place = place
                yield one

    def _in_folder(self, path: Path, file: str) -> Iterator[Finding | None]:
        """Among a campaign's notes a table may be of anything, so only what calls itself a creature is taken."""
        found: list[Finding | Block] = []
        try:
            if path.suffix.lower() in IN_FOLDERS:
                found = list(self._any(_bytes(path), path.stem, in_folder=True))
        except UserError as error:
            found = [Record("", problem=str(error).rstrip("."))]
        if any(not isinstance(one, Remark) for one in found):
            yield from self._placed(iter(found), file)
        else:
            yield Remark("Passed over what holds no stat block or encounter (for a table, name its file)", file)

    def _any(self, data: str | bytes, title: str, in_folder: bool = False) -> Iterator[Finding | Block]:
        if len(data) > LARGEST:
            raise UserError(f"it is larger than {LARGEST:,} bytes, which is the limit.")
        if isinstance(data, bytes) and data.startswith(b"PK\x03\x04"):
            yield from self._workbook(data)
            return
        if isinstance(data, bytes):
            data, encoding = _decoded(data, self._encoding)
            if encoding == "cp1252" and not self._encoding and not data.isascii():
                yield Remark("Read as Western European text; if letters are wrong, give lwn import --encoding", "")
        text = re.sub(r"\r\n?", "\n", data.removeprefix("\ufeff").replace("\xa0", " "))
        yield from self._text(text, clean(title), in_folder)

    def _text(self, text: str, title: str, in_folder: bool) -> Iterator[Finding | Block]:
        headings = self._headings
        if documents.is_json(text):
            yield from documents.read(_NO_PART.sub("", text), headings)
            return
        if text.count("\n") > MOST_LINES:
            raise UserError(f"it has more than {MOST_LINES:,} lines, which is the limit for text and CSV.")
        note = notes.parted(text)
        yield from obsidian.read(note, title, headings)
        if obsidian.holds_creatures(note):
            return
        in_json = [fence.text for fence in note.fences if documents.is_json(fence.text)]
        fenced = bool(in_json) or any(fence.language.startswith("encounter") for fence in note.fences)
        body = _NO_PART.sub("", note.prose if fenced else note.body)
        for part in in_json:
            yield from self._quoted_json(part, in_folder)
        if documents.is_json(body):
            yield from documents.read(body, headings)
        elif not in_folder:
            yield from self._typed(body, title, beside_fences=fenced)

    def _quoted_json(self, text: str, in_folder: bool) -> list[Finding]:
        """A note may quote any JSON, so in a folder only creatures count."""
        try:
            found = list(documents.read(text, self._headings))
        except UserError as error:
            found = [Record("a fenced block", problem=str(error))]
        return [one for one in found if not (in_folder and isinstance(one, Record) and one.problem)]

    def _typed(self, text: str, title: str, beside_fences: bool) -> Iterator[Finding | Block]:
        headings = self._headings
        if _BARE_YAML.match(text) and _BLOCK_KEY.search(text):
            yield from obsidian.blocks_in(notes.Fence("yaml", text, 1), title)
        elif separator := tables.separator_of(text, headings):
            headings.decimal_comma = separator == ";"
            yield from tables.read(tables.rows(text, separator), headings, markdown=separator == "|")
            headings.decimal_comma = False
        else:
            yield from (one for one in StatLines(headings).read(text) if one.sheet or not beside_fences)

    def _workbook(self, data: bytes) -> Iterator[Finding]:
        book = workbooks.read(data)
        if book.unworked:
            yield Remark("Took for empty some formulas that were never worked out; open the file, and save it", "")
        sheets = [sheet for sheet in book.sheets if any(any(cells) for _, cells in sheet.rows)]
        for sheet in sheets:
            if sheet.hidden:
                yield Remark("Passed over hidden sheets", sheet.name)
            elif tables.has_headings((row for row in sheet.rows if any(row[1])), self._headings):
                yield from tables.read(sheet.rows, self._headings, f"{sheet.name} row" if len(sheets) > 1 else "row")
            elif found := self._unheaded(sheet):
                yield from found
            else:
                yield Remark("Passed over sheets with no row of headings", sheet.name)

    def _unheaded(self, sheet: workbooks.Sheet) -> list[Record]:
        text = "\n".join("\t".join(cells) for _, cells in sheet.rows[:MOST_LINES])
        found = list(StatLines(self._headings).read(text))
        return found if any(not one.problem for one in found) else []


def _bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise UserError("it is no file or folder.")
        with path.open("rb") as file:
            return file.read(LARGEST + 1)
    except FileNotFoundError:
        raise UserError("no such file.") from None
    except OSError as error:
        raise UserError(f"cannot read it: {error.strerror}.") from None


def _decoded(data: bytes, encoding: str) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError("this is an old .xls file, or has a password. Save it as .xlsx, with none.")
    try:
        if encoding:
            text = data.decode(encoding)
        elif fitting := charset_normalizer.from_bytes(
            data, cp_isolation=_USUAL, threshold=10, preemptive_behaviour=False
        ):
            found = min(fitting, key=lambda one: _USUAL.index(one.encoding))
            text, encoding = str(found), found.encoding
        else:
            text = "\0"
    except LookupError:
        raise UserError(f"there is no encoding {quoted(encoding)}.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise UserError(
            "this is no spreadsheet, nor text in a usual encoding. Save it as UTF-8, or give lwn import --encoding."
        )
    return text, encoding


def _files_in(folder: Path) -> list[Path]:
    """Without hidden ones, such as a vault's settings and its trash."""
    paths: list[Path] = []
    size = 0
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in files if not name.startswith(".")):
            if path.is_file():
                paths.append(path)
                size += path.stat().st_size if path.suffix.lower() in IN_FOLDERS else 0
            if len(paths) > MOST_FILES or size > LARGEST_FOLDER:
                raise UserError(f"it holds more than {MOST_FILES:,} files, or {LARGEST_FOLDER:,} bytes of notes.")
    return sorted(paths)
