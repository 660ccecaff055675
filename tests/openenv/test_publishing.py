"""The page as the server finds and sends it, and the layouts that are published."""

import gzip
import os
import shutil
import subprocess
import sys
from http.client import HTTPConnection

import pytest
import yaml
from harness import PROGRAM, ROOT, serve
from openenv.cli.__main__ import app
from openenv.cli.commands import push
from typer.testing import CliRunner


def test_without_a_page_it_says_how_to_add_one(server):
    for path in ["/", "/web", "/web/", "/supply/"]:
        assert "--site" in server.http().send("GET", path).text


def test_the_page_beside_the_program_is_served_and_nothing_else(tmp_path):
    site = shutil.copytree(ROOT / "dist", tmp_path / "site")
    wasm = next(site.glob("app-*.wasm"))
    wasm.with_suffix(".wasm.gz").write_bytes(gzip.compress(wasm.read_bytes(), 1))
    for secret in [site / ".env", tmp_path / "secret"]:
        secret.write_text("KEY=1")

    with serve(program=shutil.copy(PROGRAM, tmp_path)) as server:
        http = server.http()
        for path in ["/", "/web", "/web/", "/warehouse/web"]:
            assert http.send("GET", path).content == (site / "index.html").read_bytes()
        for base in ["", "/web"]:
            response = http.send("GET", f"{base}/{wasm.name}")
            assert response.content == wasm.read_bytes()
            assert response.headers["Content-Type"] == "application/wasm"
            assert response.headers["Content-Encoding"] == "gzip"
            assert http.send("GET", f"{base}/blog").url == f"{server.url}{base}/blog/"
        for path in ["/.env", "/web/%2Eenv", "/blog%2f.env", "/../secret", "/web/%2e%2e/secret"]:
            connection = HTTPConnection(server.url.removeprefix("http://"))
            connection.request("GET", path)
            assert connection.getresponse().status == 404, path


def assert_valid(folder):
    result = CliRunner().invoke(app, ["validate", str(folder)])
    assert result.exit_code == 0, result.output
    # The default level always warns, since most of its checks are not yet written.
    static = CliRunner().invoke(app, ["validate", "--level", "static", str(folder)])
    assert "Verdict: PASS" in static.output and "WARN" not in static.output, static.output


def test_a_clean_export_validates_and_installs_the_client(tmp_path):
    listed = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True)
    if listed.returncode:
        pytest.skip("this is not a git checkout")
    export, packages = tmp_path / "export", tmp_path / "packages"
    for name in listed.stdout.split("\0")[:-1]:
        (export / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, export / name, follow_symlinks=False)
    assert_valid(export)

    install = ["install", "--quiet", "--no-deps", "--target", packages, export]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    assert {"client.py", "py.typed"} <= set(os.listdir(packages / "StoreManager"))


def test_the_spaces_are_laid_out_as_their_hosts_ask(tmp_path):
    site = os.environ | {"SITE": str(ROOT / "dist")}
    subprocess.run([ROOT / "scripts/spaces", "out"], cwd=tmp_path, env=site, check=True)
    static, docker = tmp_path / "out/static-space", tmp_path / "out/docker-space"

    def card(space):
        return yaml.safe_load((space / "README.md").read_text().split("---")[1])

    assert card(static)["sdk"] == "static" and (static / card(static)["app_file"]).is_file()
    assert (card(docker)["sdk"], card(docker)["app_port"]) == ("docker", 8000)
    assert_valid(docker)
    assert (docker / "lessons/newsvendor.json").is_file()

    # All that `openenv push` does before it signs in.
    name, _ = push._validate_openenv_directory(docker)
    staged = tmp_path / "staged"
    push._prepare_staging_directory(docker, name, staged, push.DEFAULT_PUSH_IGNORE_PATTERNS)
    assert card(staged) == card(docker)
    manifest = ["cargo", "metadata", "--no-deps", "--format-version", "1"]
    assert (staged / "build.rs").is_file()
    subprocess.run(manifest, cwd=staged, check=True, stdout=subprocess.DEVNULL)
