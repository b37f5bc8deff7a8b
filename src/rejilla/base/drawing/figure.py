"""A picture in a PDF of running text."""

from reportlab.platypus import Flowable

from rejilla.base.drawing import Picture
from rejilla.base.drawing.pdf import draw


class Figure(Flowable):
    """A picture among paragraphs, as large as fits in a width and a height in points."""

    def __init__(self, picture: Picture, room: tuple[float, float], locale: str) -> None:
        super().__init__()
        self._picture, self._locale = picture, locale
        self._scale = min(room[0] / picture.width, room[1] / picture.height)
        self.width, self.height = picture.width * self._scale, picture.height * self._scale
        self.hAlign, self.keepWithNext = "CENTER", True

    def draw(self) -> None:
        self.canv.transform(self._scale, 0, 0, -self._scale, 0, self.height)
        self.canv.bottomup = False  # Or the letters would be upside down.
        for shape in self._picture.shapes:
            draw(self.canv, shape, self._locale)
        self.canv.bottomup = True
