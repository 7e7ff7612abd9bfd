"""How large a new window is."""

DEFAULT_SIZE = (1280, 720)


def first_size(display: tuple[int, int], zoom: float, share: float) -> tuple[int, int]:
    """Return the default size times `zoom`, shrunk if need be to fit `share` of the display."""
    if min(display) > 0:
        zoom = min(zoom, *(side * share / wanted for side, wanted in zip(display, DEFAULT_SIZE, strict=True)))
    return round(DEFAULT_SIZE[0] * zoom), round(DEFAULT_SIZE[1] * zoom)
