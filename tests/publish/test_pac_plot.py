from math import inf, log10

import pytest

from theorykit import pac
from theorykit.errors import InputError
from theorykit.publish.pac_plot import failure_plot, strips_plot
from theorykit.publish.plots.figure import render


def lines(figure):
    return {line.get_label(): line.get_xydata() for line in figure.axes[0].lines}


def test_each_curve_is_its_bound_capped_at_one():
    curves = lines(failure_plot(pac.finite(100), 0.1, 0.05))
    assert "textbook: n = 77" in curves
    n, height = curves["union: n = 73"].T
    assert height == pytest.approx([min(0, log10(100 * 0.9**k)) for k in n], abs=1e-5)


def test_simulated_rates_are_drawn_and_a_rate_of_zero_as_its_upper_limit():
    runs = [pac.Simulation(20, 0.1, 1000, 100), pac.Simulation(300, 0.1, 1000, 0)]
    figure = failure_plot(pac.rectangle(), 0.1, 0.05, runs)
    assert figure.axes[0].containers[0][0].get_xydata().tolist() == [[20, -1]]
    top = lines(figure)["no failure: interval's top"]
    assert top.tolist() == [[300, pytest.approx(log10(runs[1].interval()[1]))]]
    assert figure.axes[0].get_xlim() == (0, 300)


def test_numbers_beyond_floats_are_drawn_to_scale():
    figure = failure_plot(pac.agnostic(10), "1e-400", "1e-400")
    assert "10^{800}" in figure.axes[0].get_xlabel()
    assert lines(figure)["δ = 1e-400"][0][1] == -400
    assert render(figure).startswith(b"<?xml")


def test_the_picture_holds_the_sample_the_strips_and_the_fit():
    figure = strips_plot(pac.RectangleProblem(pac.Distribution.skewed()), 60, 0.2)
    positive, negative = (dots.get_offsets() for dots in figure.axes[0].collections)
    assert (len(positive) + len(negative), len(figure.axes[0].patches)) == (60, 4)
    assert lines(figure)["tightest fit"][2].tolist() == positive.max(axis=0).tolist()


def test_an_unbounded_target_with_no_positive_point_is_drawn():
    target = pac.Rectangle([5, 5], [inf, inf])
    figure = strips_plot(pac.RectangleProblem(pac.Distribution.uniform(), target), 1, 0.2)
    assert len(lines(figure)["tightest fit"]) == 0
    assert render(figure, "png").startswith(b"\x89PNG")


def test_strips_are_drawn_only_in_the_plane():
    with pytest.raises(InputError, match="not 3"):
        strips_plot(pac.RectangleProblem(pac.Distribution.uniform(3)), 10, 0.1)
