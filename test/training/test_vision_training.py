from itertools import repeat
from random import Random

import numpy as np
import pytest

from baxter_poker.training.vision.artwork import plain_artwork
from baxter_poker.training.vision.scenes import draw_chip_scene, draw_scene
from baxter_poker.training.vision.stage import Mark
from baxter_poker.vision.finder import find
from baxter_poker.vision.networks import CHIP_COLOURS, PIECES, FinderOutput, Network
from baxter_poker.vision.poses import Kind, Pose
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.rims import Rim

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")
counting = pytest.importorskip("baxter_poker.training.vision.counting")
finding = pytest.importorskip("baxter_poker.training.vision.finding")
fitting = pytest.importorskip("baxter_poker.training.vision.fitting")
pipeline = pytest.importorskip("baxter_poker.training.vision.pipeline")


@pytest.fixture(scope="module")
def scenes():
    rng, art = Random(0), plain_artwork()
    return [draw(rng, art) for draw in [draw_scene, draw_chip_scene] * 12]


def test_the_reader_decodes_what_the_finder_is_taught():
    mark = Mark(Kind.INDEX, 0, Pose(101.3 + 58.2j, 12 - 25j), card_centre=140 + 20j)
    wanted, _ = finding.targets([mark])
    wanted[..., FinderOutput.HEAT] = 20 * wanted[..., FinderOutput.HEAT] - 18
    perfect = wanted.transpose(2, 0, 1)[None]
    [found] = find(lambda _: perfect, Pyramid(np.zeros((224, 224, 3), np.uint8)), 1)
    assert found.pose == pytest.approx(mark.pose, abs=1e-3)
    assert found.card_centre == pytest.approx(mark.card_centre, abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("name", pipeline.COURSES)
def test_training_lowers_the_loss(name, scenes):
    course = pipeline.COURSES[name]
    torch.manual_seed(0)
    model, batch = course.build(), [part[:6] for part in next(course.batches(Random(0), scenes))]
    images, *truth = map(torch.from_numpy, batch)
    before = course.loss(model(images.permute(0, 3, 1, 2)), *truth).item()
    fitting.fit(model, repeat(batch), course.loss, range(12), lambda: False)
    assert course.loss(model(images.permute(0, 3, 1, 2)), *truth).item() < 0.9 * before


@pytest.mark.slow
@pytest.mark.parametrize("name", pipeline.COURSES)
def test_a_stopped_run_is_kept_and_the_reader_computes_what_pytorch_does(name, scenes, tmp_path):
    course, out_of_time = pipeline.COURSES[name], iter([False, True]).__next__
    assert not pipeline.train_network(name, scenes, pipeline.Terms(tmp_path, 1, 0, out_of_time))
    model = course.build().eval()
    assert fitting.load_checkpoint(tmp_path / f"{name}.npz", model) == 1
    images = next(course.batches(Random(1), scenes))[0][:3]
    expected = model(torch.from_numpy(images).permute(0, 3, 1, 2)).detach().numpy()
    assert np.allclose(Network(tmp_path / f"{name}.onnx")(images), expected, atol=1e-3)


def test_a_rim_is_taught_as_its_chip_or_as_nothing_and_not_at_all_in_between():
    chip = Mark(Kind.CHIP, PIECES.index("red"), Pose(100, 40j), colour=CHIP_COLOURS.index("red"))
    on, beside, off = (counting.answer(Rim(x, 20), [chip]) for x in (104, 111, 120))
    assert CHIP_COLOURS[on.colour] == "red"
    assert Rim(104, 20).moved(on.step) == pytest.approx(chip.rim)
    assert beside is None
    assert off == counting.answer(Rim(100, 10), [chip]) == counting.Answer()
