"""Pictures as the pages of a PDF, at true scale."""

import io
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from rejilla.base.drawing import CAP_HEIGHT, Box, Label, Picture, Shape
from rejilla.base.errors import InputError
from rejilla.base.locales import ENGLISH, translate
from rejilla.base.messages import quote, say

BLANK = "______"
FONTS = {
    "plain": ("fontpkg_fira_sans", "FiraSans-Regular.ttf"),
    "bold": ("fontpkg_fira_sans", "FiraSans-SemiBold.ttf"),
    "fixed": ("fontpkg_jetbrains_mono", "JetBrainsMono[wght].ttf"),
}


@cache
def _loaded(style: str) -> TTFont:
    package, name = FONTS[style]
    loaded = TTFont(style, io.BytesIO(files(package).joinpath("files", name).read_bytes()))
    pdfmetrics.registerFont(loaded)
    return loaded


def font(style: str) -> str:
    """The name, for ReportLab, of one of `FONTS`. They have Latin, Greek and Cyrillic."""
    return _loaded(style).fontName


def can_print(text: str) -> bool:
    return _style_for(text, "plain") is not None


def require_printable(text: str) -> None:
    if not can_print(text):
        raise _unprintable(text)


def _unprintable(text: str) -> InputError:
    lacking = "".join(each for each in dict.fromkeys(text) if not can_print(each))
    cause = say(
        "the PDF's font cannot print {text}; expected Latin, Greek or Cyrillic letters",
        text=quote(lacking or text),
    )
    return InputError(cause)


def printable(text: str) -> str:
    """`text`, with a blank to fill in by hand wherever the fonts lack its letters."""
    if can_print(text):
        return text
    known = _loaded("plain").face.charToGlyph
    runs = groupby(text, lambda letter: ord(letter) in known)
    return "".join("".join(run) if is_known else BLANK for is_known, run in runs)


def _style_for(text: str, wished: str) -> str | None:
    needed = set(map(ord, text))
    able = (s for s in (wished, *FONTS) if needed <= _loaded(s).face.charToGlyph.keys())
    return next(able, None)


def to_pdf(pages: Sequence[Picture], paper: tuple[float, float], locale: str = ENGLISH) -> bytes:
    """Each picture in the middle of a page of this width and height."""
    file = io.BytesIO()
    canvas = Canvas(file, (paper[0] * mm, paper[1] * mm), bottomup=False, invariant=True)
    canvas.setTitle(translate(pages[0].title, locale))
    canvas.setAuthor("")
    canvas.setViewerPreference("PrintScaling", "None")
    for page in pages:
        canvas.scale(mm, mm)
        for shape in page.at((paper[0] - page.width) / 2, (paper[1] - page.height) / 2):
            draw(canvas, shape, locale)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def draw(canvas: Canvas, shape: Shape, locale: str) -> None:
    if shape.fill:
        canvas.setFillColor(shape.fill)
    if isinstance(shape, Label):
        text, size = shape.worded(locale)
        _write(canvas, shape._replace(text=text, size=size))
        return
    if shape.stroke:
        canvas.setStrokeColor(shape.stroke)
        canvas.setLineWidth(shape.thickness)
    path = canvas.beginPath()
    if isinstance(shape, Box) and 2 * shape.radius == shape.width:
        path.circle(shape.x + shape.radius, shape.y + shape.radius, shape.radius)
    elif isinstance(shape, Box):
        path.roundRect(shape.x, shape.y, shape.width, shape.height, shape.radius)
    else:
        for number, (u, v) in enumerate(shape.points):
            (path.lineTo if number else path.moveTo)(shape.x + u, shape.y + v)
        if shape.fill:
            path.close()
    canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))


def _write(canvas: Canvas, label: Label) -> None:
    wished = "fixed" if label.fixed else "bold" if label.bold else "plain"
    if not (style := _style_for(label.text, wished)):
        raise _unprintable(label.text)
    width = pdfmetrics.stringWidth(label.text, font(style), label.size) or 1
    canvas.setFont(font(style), label.size * min(1, (label.room or width) / width))
    write = canvas.drawCentredString if label.anchor == "middle" else canvas.drawString
    write(label.x, label.y + CAP_HEIGHT * label.size / 2, label.text)
