"""How large a new window is."""

DEFAULT_SIZE = (1280, 720)


def first_size(display: tuple[int, int], zoom: float, share: float) -> tuple[int, int]:
    """The default size at the system's scaling, shrunk to that share of the display if it would not fit."""
    if min(display) > 0:
        zoom = min(zoom, *(side * share / wanted for side, wanted in zip(display, DEFAULT_SIZE, strict=True)))
    return round(DEFAULT_SIZE[0] * zoom), round(DEFAULT_SIZE[1] * zoom)
