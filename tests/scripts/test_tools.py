"""The helpers in scripts/tools.sh, run in a copy of that folder."""

import functools
import os
import shutil
import subprocess
import tarfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def shell(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")

    def run(commands, **variables):
        script = tmp_path / "scripts/trial"
        script.write_text(f'source "$(dirname "$0")/tools.sh"\n{commands}\n')
        environment = os.environ | {"TOOL_DOWNLOADS": ""} | variables
        return subprocess.run(["bash", script], env=environment, capture_output=True, text=True)

    return run


@pytest.fixture
def releases(tmp_path):
    """A local site with one release of the program `demo`, which says that it is version 1.2."""
    site, program = tmp_path / "site", tmp_path / "demo"
    site.mkdir()
    program.write_text("#!/bin/sh\necho demo 1.2\n")
    program.chmod(0o755)
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    with tarfile.open(site / f"demo-{host.replace('-gnu', '-musl')}.tar.gz", "w:gz") as archive:
        archive.add(program, "demo-1.2/demo")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_an_edit_of_generated_code_that_finds_nothing_stops_the_script(shell, tmp_path):
    glue = tmp_path / "glue.js"
    glue.write_text("import a;\n")
    result = shell("rewrite glue.js '^import (.)' 'load \\1'; rewrite glue.js export x; echo on")
    assert (result.returncode, result.stdout) == (1, "")
    assert "glue.js has no line that matches export" in result.stderr
    assert glue.read_text() == "load a;\n"


def test_a_ready_made_tool_is_installed(shell, releases):
    result = shell("from_makers demo 1.2 demo-HOST.tar.gz; demo", TOOL_DOWNLOADS=releases)
    assert result.stdout == "demo 1.2\n"


@pytest.mark.parametrize("wanted", ["1.2 missing.tar.gz", "1.3 demo-HOST.tar.gz"])
def test_a_missing_or_wrong_download_leaves_the_way_open_to_a_build(shell, releases, wanted):
    result = shell(f"from_makers demo {wanted} || echo build it", TOOL_DOWNLOADS=releases)
    assert (result.stdout, result.stderr) == ("build it\n", "")
