"""Selectable text for a PDF: the operators that set a line, and font subsets with just the glyphs that were used.

HarfBuzz shapes and subsets the text, and pikepdf serialises the objects. The font dictionaries are built here because
no library does only that. pikepdf has simple 8-bit fonts alone. PDFium takes a map from glyphs to text for TrueType
fonts alone, and the East Asian font is CFF. fpdf2 lays text out itself, so a PDF could differ from the pixels and the
SVG, and its import and one line of text take 0.6 to 1.2 s, against 0.04 s here.
"""

from collections import defaultdict
from itertools import groupby
from zlib import crc32

import pikepdf
from pikepdf import Dictionary, Name

from vision.draw import typeface
from vision.draw.typeface import EM, PlacedGlyph

TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def /CMapName /Adobe-Identity-UCS def
/CMapType 2 def 1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""
BOUNDS = [-1000, -1050, 2930, 1810]  # a box that holds any glyph


class Fonts:
    def __init__(self) -> None:
        self._used: dict[str, dict[int, str]] = defaultdict(dict)

    def line(self, text: str, bold: bool) -> str:
        """The operators that show a line at size 1, starting at the origin, with y running downwards."""
        glyphs = typeface.glyphs(text, bold)
        for glyph in glyphs:
            self._used[glyph.face][glyph.id] = self._used[glyph.face].get(glyph.id) or glyph.text
        runs = " ".join(_run([*run]) for _, run in groupby(glyphs, lambda glyph: (glyph.face, glyph.y)))
        is_extractable = all(glyph.text == self._used[glyph.face][glyph.id] != "" for glyph in glyphs)
        # Viewers would reverse the ActualText of right-to-left text.
        if is_extractable or typeface.RIGHT_TO_LEFT.search(text):
            return f"BT {runs} ET"
        return f"/Span << /ActualText <FEFF{_hex(text)}> >> BDC BT {runs} ET EMC"  # The glyphs alone do not spell it.

    def embedded(self, pdf: pikepdf.Pdf) -> dict[str, pikepdf.Object]:
        return {f"/{face}": pdf.make_indirect(_font(pdf, face, used)) for face, used in self._used.items()}


def _run(glyphs: list[PlacedGlyph]) -> str:
    first, shown = glyphs[0], []
    pen = first.x
    for glyph in glyphs:
        kern = round((pen - glyph.x) * EM)
        shown.append(f"{kern or ''}<{glyph.id:04X}>")
        pen = glyph.x + typeface.advance(glyph.face, glyph.id)
    return f"/{first.face} 1 Tf 1 0 0 -1 {first.x:.3f} {first.y:.3f} Tm [{''.join(shown)}] TJ"


def _font(pdf: pikepdf.Pdf, face: str, used: dict[int, str]) -> Dictionary:
    data, ids = typeface.subset(face, ids=used), sorted(used)
    name = Name(f"/{''.join(chr(65 + int(digit)) for digit in f'{crc32(data):06}'[:6])}+{face}")  # a subset's tag
    descriptor = Dictionary(Type=Name.FontDescriptor, FontName=name, Flags=4, FontBBox=BOUNDS)
    descriptor.Ascent, descriptor.Descent, descriptor.CapHeight = 935, -265, 690
    descriptor.ItalicAngle, descriptor.StemV = 0, 80
    glyphs = Dictionary(
        Type=Name.Font,
        BaseFont=name,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        W=[item for glyph in ids for item in (glyph, [round(EM * typeface.advance(face, glyph))])],
    )
    if face == typeface.EAST_ASIAN:
        glyphs.Subtype, descriptor.FontFile3 = Name.CIDFontType0, pdf.make_stream(data, Subtype=Name.OpenType)
    else:
        glyphs.Subtype, descriptor.FontFile2 = Name.CIDFontType2, pdf.make_stream(data, Length1=len(data))
        glyphs.CIDToGIDMap = Name.Identity
    glyphs.FontDescriptor = pdf.make_indirect(descriptor)
    meanings = (f"1 beginbfchar <{glyph:04X}> <{_hex(used[glyph])}> endbfchar" for glyph in ids if used[glyph])
    return Dictionary(
        Type=Name.Font,
        Subtype=Name.Type0,
        BaseFont=name,
        Encoding=Name("/Identity-H"),
        DescendantFonts=[pdf.make_indirect(glyphs)],
        ToUnicode=pdf.make_stream(TO_UNICODE.format("\n".join(meanings)).encode()),
    )


def _hex(text: str) -> str:
    return text.encode("utf-16-be").hex()
