"""A headless browser for the tests of pages."""

import os
import shutil
from pathlib import Path

import pytest
from matplotlib import get_data_path
from selenium import webdriver

FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking"
FLAGS += " disable-component-update disable-sync"


def chromium(fonts):
    """Return a browser whose only font, which it keeps in a folder, is no maths font."""
    if not shutil.which("chromedriver"):
        pytest.skip("there is no Chromium")
    shutil.copy(Path(get_data_path(), "fonts/ttf/DejaVuSans.ttf"), fonts)
    (fonts / "fonts.conf").write_text(
        f"<fontconfig><dir>{fonts}</dir><cachedir>{fonts}</cachedir></fontconfig>"
    )
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["no-sandbox"] * is_root:
        options.add_argument(f"--{flag}")
    environment = os.environ | {"FONTCONFIG_FILE": str(fonts / "fonts.conf")}
    service = webdriver.ChromeService(shutil.which("chromedriver"), env=environment)
    return webdriver.Chrome(options, service)
