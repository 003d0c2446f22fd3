"""Files to import, and ways to look at what came of them. Every creature is invented; only the layouts are real."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

FILES = Path(__file__).parent / "files"

LURKER = {
    **{"hd": 3, "ac": 14, "attack_bonus": 4, "attacks": 2, "damage": "d6+1", "shock": 2, "shock_ac": 15},
    **{"speed": 30, "morale": 8, "instinct": 5, "skill": 1, "save": 14},
}


def text_of(name):
    return (FILES / name).read_text("utf-8")


def values(play, name, keys):
    play.do(f'add "{name}"')
    found = play.creature(name)["values"]
    return {key: found[key] for key in keys}


def sheet(play, name):
    return play.table.game.library.find(name)


def summaries(play, name):
    """Its abilities, as its stat block lists them."""
    return {one.name: one.summary for one in play.gm.details.library_entry(name).abilities}


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


def xlsx_parts(rows, after=""):
    """A cell is a number, a text, or a tuple with the XML of its keys and its content."""

    def cell(value):
        if isinstance(value, tuple):
            return f"<c {value[0]}>{value[1]}</c>"
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = '<Relationships><Relationship Id="rId1" Type="{}/{}" Target="{}"/></Relationships>'
    return {
        "_rels/.rels": links.format(relations, "officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{relations}"><sheets><sheet name="Foes" sheetId="1" r:id="rId1"/>'
        "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": links.format(relations, "worksheet", "worksheets/sheet1.xml"),
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>',
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{data}</sheetData>{after}</worksheet>",
    }


def xlsx(rows, after=""):
    return zipped(xlsx_parts(rows, after))


def ods_parts(rows, repeated=1):
    """Like LibreOffice, it fills the rest of the sheet with one empty cell, much repeated."""

    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    def row(cells, times):
        rest = '<table:table-cell table:number-columns-repeated="1000"/>'
        return f'<table:table-row table:number-rows-repeated="{times}">{cells}{rest}</table:table-row>'

    data = "".join(row("".join(map(cell, one)), repeated) for one in rows) + row("", 1_000_000)
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
        "content.xml": '<office:document-content><office:body><office:spreadsheet><table:table table:name="Foes">'
        f"{data}</table:table></office:spreadsheet></office:body></office:document-content>",
    }


def ods(rows, repeated=1):
    return zipped(ods_parts(rows, repeated))
