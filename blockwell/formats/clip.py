"""A clip as an animated GIF or WebP. Each picture is asked for only as it is packed, so few are in memory."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import GifImagePlugin, Image, WebPImagePlugin

from blockwell.formats.colour import Colour

SIZE = (640, 360)
TICKS_A_PICTURE, MILLISECONDS_A_PICTURE = 3, 50
"""A GIF counts in hundredths of a second, so this is the highest rate that is exact in ticks too."""
PICTURES_A_PALETTE = 200
WEBP_QUALITY = 70
SHADES = (1.15, 1, 0.9, 0.7, 0.5)


def as_gif(pictures: Iterator[Image.Image], colours: Sequence[Colour]) -> bytes:
    """`colours` are those that must be kept even if the first picture lacks them, such as the pieces'."""

    def in_few_palettes() -> Iterator[Image.Image]:
        # While the palette stays the same, and nothing is dithered, a frame need hold only what has changed.
        for number, picture in enumerate(pictures):
            if number % PICTURES_A_PALETTE == 0:
                palette = _palette_for(picture, colours)
            yield picture.quantize(palette=palette, dither=Image.Dither.NONE)

    frames, file = in_few_palettes(), BytesIO()
    kind = GifImagePlugin.GifImageFile.format
    next(frames).save(
        file, kind, save_all=True, append_images=frames, duration=MILLISECONDS_A_PICTURE, loop=0
    )
    return file.getvalue()


def as_webp(pictures: Iterator[Image.Image], count: int) -> bytes:
    file, kind = BytesIO(), WebPImagePlugin.WebPImageFile.format
    options = {"duration": MILLISECONDS_A_PICTURE, "loop": 0, "quality": WEBP_QUALITY, "method": 2}
    _Film(pictures, count).save(file, kind, save_all=True, **options)
    return file.getvalue()


def _palette_for(picture: Image.Image, colours: Sequence[Colour]) -> Image.Image:
    kept = [min(round(part * shade * 255), 255) for colour in colours for shade in SHADES for part in colour]
    # One of the 256 is left for the mark that a pixel has not changed.
    found = picture.quantize(255 - len(kept) // 3, Image.Quantize.FASTOCTREE, kmeans=1).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(kept + found)
    return palette


class _Film(Image.Image):
    """An animation that is read forwards. Pillow's WebP writer would gather all of an iterator first."""

    def __init__(self, pictures: Iterator[Image.Image], count: int) -> None:
        super().__init__()
        self._mode, self._size = "RGB", SIZE
        self.n_frames = count
        self._pictures = pictures
        self._number = -1
        self.seek(0)

    def seek(self, frame: int) -> None:
        if frame > self._number:
            self._number = frame
            self.im = next(self._pictures).im
