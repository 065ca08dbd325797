import sys
from xml.etree import ElementTree

import pytest

from theorykit import TheorykitError, metrics
from theorykit.publish.plots import figure
from theorykit.publish.plots.roc import roc_plot

CURVE = metrics.roc_curve([0, 0, 1, 0, 0, 1, 1, 1], range(1, 9))


def test_the_plot_has_the_curve_its_hull_and_the_chosen_threshold():
    plot = roc_plot({"model": CURVE})
    drawn = [line.get_xydata().tolist() for line in plot.axes[0].lines]
    assert [list(point) for point in CURVE.points] in drawn
    assert [[0, 0], [0, 0.75], [0.5, 1], [1, 1]] in drawn
    assert [[0, 0.75]] in drawn
    texts = [text.get_text() for text in plot.legends[0].texts]
    assert texts == ["model: AUC 0.8750", "convex hull", "score > 5", "chance"]


def test_names_stay_text_and_the_image_is_reproducible():
    name = r"_$\nope$ --><b>"
    first, second = (figure.render(roc_plot({name: CURVE}, chosen={})) for _ in range(2))
    assert first == second
    assert not [node for node in ElementTree.fromstring(first).iter() if node.tag.endswith("}b")]


@pytest.mark.parametrize(("name", "message"), [("a.txt", "end it in .svg"), ("no/a.svg", "write")])
def test_a_bad_path_is_refused(tmp_path, name, message):
    with pytest.raises(TheorykitError, match=message):
        figure.save(figure.new_figure(), tmp_path / name)


def test_a_missing_matplotlib_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(TheorykitError, match=r"\[plot\]"):
        roc_plot({"model": CURVE})
