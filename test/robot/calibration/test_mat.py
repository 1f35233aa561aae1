import io
import re

import numpy as np
import pytest
from PIL import Image

from baxter_poker.robot.calibration.marks import marks
from baxter_poker.robot.calibration.mat import extent, mat_pdf

POINT = 0.0254 / 72


def pages(pdf):
    """Each page's picture, and its width and height in metres."""
    sizes = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", pdf)
    pictures = re.findall(rb"stream\n(\xff\xd8.*?)\nendstream", pdf, re.DOTALL)
    return [
        (np.asarray(Image.open(io.BytesIO(picture))), POINT * np.array(size, float))
        for picture, size in zip(pictures, sizes)
    ]


def test_on_paper_each_mark_is_where_the_layout_has_it(table):
    [(picture, (width, _))] = pages(mat_pdf(table, one_sheet=True))
    scale, (left, top, _, _) = picture.shape[1] / width, extent(table)
    for mark in marks(table):
        row, column = round((mark.at[0] - top) * scale), round((mark.at[1] - left) * scale)
        ink = picture[row - 30 : row + 31, column - 30 : column + 31] < 128
        for across in (ink[0], ink[:, 0]):
            assert np.flatnonzero(across).mean() == pytest.approx(30, abs=0.0003 * scale)


def test_the_pages_fit_a4_and_letter_and_join_into_the_whole(table):
    [(whole, whole_size)], tiles = pages(mat_pdf(table, one_sheet=True)), pages(mat_pdf(table))
    for picture, size in tiles:
        assert np.all(size <= (0.2101, 0.2794))
        assert picture.shape[1] / size[0] == pytest.approx(whole.shape[1] / whole_size[0])
    trimmed = [picture[117:-117, 90:-90] for picture, _ in tiles]
    joined = np.block([trimmed[:6], trimmed[6:]])[: whole.shape[0], : whole.shape[1]]
    assert np.abs(joined.astype(int) - whole).max() < 100
