import numpy as np

from blockwell.valley.fittings import fitting_faces


def test_a_stroke_that_lies_wholly_outside_the_valley_has_no_fittings():
    assert list(fitting_faces(np.zeros((2, 3, 3), np.uint8), (0, 0, 0))) == []
