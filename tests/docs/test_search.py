"""The manual's search, in a browser, on a small site that is opened from disk."""

from urllib.parse import quote

from mkdocs.commands.build import build
from mkdocs.config import load_config
from selenium.webdriver.common.by import By

from tests.chromium import chromium
from tests.docs.transcripts import ROOT

PAGE = (
    "# Guide\n\n## Bounds\n\nPass `--derive` for the VC bound.\n\n## Scores\n\nF1 and `x^2 <b>`.\n"
)
FOUND = {
    "--derive": ["Bounds"],
    "vc BOUND": ["Bounds"],
    "F1": ["Scores"],
    "x^2 <b>": ["Scores"],
    "F1 VC": [],
    "": [],
}


def test_a_query_is_taken_as_typed(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "index.md").write_text(PAGE)
    (tmp_path / "mkdocs.yml").write_text(
        "site_name: a\ntheme: {name: readthedocs, highlightjs: no}"
    )
    build(load_config(str(tmp_path / "mkdocs.yml"), hooks=[str(ROOT / "docs/support/hooks.py")]))
    with chromium(tmp_path) as browser:
        for query, titles in FOUND.items():
            browser.get(f"{(tmp_path / 'site' / 'search.html').as_uri()}?q={quote(query)}")
            results = browser.find_element(By.ID, "mkdocs-search-results")
            assert [link.text for link in results.find_elements(By.TAG_NAME, "a")] == titles
            assert ("No results" in results.text) == (not titles)
