"""Seeded Hypothesis profiles, and a fixture that runs the command in this process."""

import hashlib
import json
import os
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from theorykit.cli.main import main

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=int(os.environ.get("EXAMPLES", 5000))
)
settings.load_profile("long" if "EXAMPLES" in os.environ else "quick")


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch, request):
    """Each test has a cache of its own, and none touches the user's."""
    name = hashlib.sha256(request.node.nodeid.encode()).hexdigest()[:16]
    folder = tmp_path_factory.getbasetemp() / "caches" / name
    monkeypatch.setenv("THEORYKIT_CACHE", str(folder))
    return folder


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
