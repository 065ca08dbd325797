"""The page in Chromium, which is given no font with a table for mathematics."""

import io

import pytest
from matplotlib.image import imread
from selenium.webdriver.common.by import By

from tests.chromium import chromium

FILLER = "Some words.\n\n" * 40
ROWS = "".join(f"&= 2x + {n} - {n - 2} \\\\\n" for n in range(3, 23))
NOTES = rf"""Let $x > 0$.

{FILLER}Hence
$$\sqrt{{x^2}} = x \label{{root}}$$

{FILLER}$$2 + 2 = 5$$

{FILLER}$$\begin{{aligned}} 2(x + 1) {ROWS} \end{{aligned}}$$

By \eqref{{root}}, hence
$$\foo{{x}} + 1 = 2$$

{FILLER}$$3 + 3 = 7$$

{FILLER}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("fonts")) as driver:
        yield driver


@pytest.fixture
def show(browser, page, tmp_path):
    def load(width=1280, **files):
        (tmp_path / "page.html").write_text(page(**files))
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "screen"})
        browser.get((tmp_path / "page.html").as_uri())
        browser.execute_script("return document.fonts.ready.then(() => true)")

    return load


def find(within, selector):
    return within.find_element(By.CSS_SELECTOR, selector)


def box(element):
    return element.parent.execute_script("return arguments[0].getBoundingClientRect()", element)


def is_in_sight(element):
    """Whether the middle of an element is in the window, with nothing over it."""
    script = """const {x, y, width, height} = arguments[0].getBoundingClientRect();
    return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2))"""
    return element.parent.execute_script(script, element)


def open_panels(browser):
    script = "return [...document.querySelectorAll('.panel')].filter(x => x.checkVisibility())"
    return browser.execute_script(script)


def ink(element):
    """Return which pixels of an element are dark, by row and column."""
    return imread(io.BytesIO(element.screenshot_as_png))[:, :, :3].mean(axis=2) < 0.75


def test_a_root_reaches_down_the_whole_of_its_fraction(show, browser):
    show(a_md=r"$$\sqrt{\frac{\ln 40}{400}}$$")
    root, fraction = find(browser, "msqrt"), find(browser, "mfrac")
    sign = ink(root)[:, : int(box(fraction)["left"] - box(root)["left"]) - 1]
    assert sign.any(axis=1).sum() >= 0.9 * box(fraction)["height"]


def test_a_bar_covers_all_that_is_under_it(show, browser):
    show(a_md=r"$$\overline{X + Y}$$")
    formula = find(browser, ".display math")
    assert ink(formula).sum(axis=1).max() >= 0.85 * box(formula)["width"]


@pytest.mark.parametrize("name", ["pmatrix", "bmatrix", "vmatrix", "cases"])
def test_a_bracket_is_as_tall_as_its_matrix(show, browser, name):
    show(a_md=rf"$$\begin{{{name}}} a & b \\ c & d \\ e & f \\ g & h \end{{{name}}}$$")
    assert (
        ink(find(browser, "mo")).any(axis=1).sum() >= 0.9 * box(find(browser, "mtable"))["height"]
    )


@pytest.mark.parametrize(
    "command", ["cancel", "boxed", "vec", "hat", "widehat", "widetilde", "bar"]
)
def test_a_stroke_a_box_and_an_accent_are_drawn(show, browser, command):
    show(a_md=rf"$$\{command}{{v}}$$ $$v$$")
    decorated, plain = (ink(x).sum() for x in browser.find_elements(By.CSS_SELECTOR, ".scrolls"))
    assert decorated >= plain + 4


@pytest.mark.parametrize("width", [1280, 390])
def test_a_panel_opens_without_covering_its_step_and_closes_in_place(show, browser, width):
    show(width, a_md=NOTES)
    assert not open_panels(browser)
    marks = browser.find_elements(By.CSS_SELECTOR, "a.mark.proved")
    for mark in (marks[0], marks[1], marks[-1]):  # the second starts a very tall display
        browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", mark)
        mark.click()
        (panel,) = open_panels(browser)
        assert is_in_sight(mark.find_element(By.XPATH, "../../*[1]"))
        assert is_in_sight(find(panel, ".close"))
        top = box(mark)["top"]
        find(panel, ".close").click()
        assert not open_panels(browser)
        assert box(mark)["top"] == pytest.approx(top, abs=1)


def test_the_links_lead_to_warnings_skipped_steps_cited_lines_equations_and_files(show, browser):
    def follow(within, text):
        link = within.find_element(By.PARTIAL_LINK_TEXT, text)
        browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", link)
        link.click()

    def target():
        script = "return document.querySelector(':target').closest('.part')"
        return browser.execute_script(script)

    show(a_md=NOTES, b_md="# Second\n\n" + FILLER)
    follow(browser, "a.md:")
    assert "2 + 2 = 5" in open_panels(browser)[0].text
    follow(open_panels(browser)[0], "next warning")
    assert "3 + 3 = 7" in open_panels(browser)[0].text
    follow(browser, "contents")
    find(browser, "details:not([open]) summary").click()
    follow(find(browser, "details:last-of-type"), "a.md:")
    assert "skipped" in open_panels(browser)[0].text
    follow(browser, "(1)")
    assert is_in_sight(find(target(), "msqrt"))
    find(target(), "a.mark").click()
    follow(open_panels(browser)[0], "line 1")
    assert target().text.startswith("Let")
    assert is_in_sight(target())
    follow(browser, "b.md")
    assert is_in_sight(find(browser, "h2"))


def test_on_a_phone_marks_can_be_tapped_and_only_a_wide_display_scrolls(show, browser):
    long = " + ".join(f"a_{{{n}}}" for n in range(40))
    show(390, a_md=f"So $y := {long}$.\n\n$${long}$$\n\n$$1 < 2$$")
    script = "return [document.documentElement, ...document.querySelectorAll('main .scrolls')]"
    script += ".map(x => x.scrollWidth > x.clientWidth)"
    assert browser.execute_script(script) == [False, False, True, False]
    mark = box(find(browser, "a.mark"))
    assert min(mark["width"], mark["height"]) >= 24


def test_in_print_every_step_has_its_panel(show, browser):
    show(a_md="$$2 + 2 = 5$$\n\n$$1 < 2$$")
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert len(open_panels(browser)) == 2
