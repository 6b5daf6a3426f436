"""The tool behind a proxy that ends TLS."""

import re
import subprocess
from dataclasses import replace

import pytest
import yaml

from quizwright.plugin.app import create_app
from tests.conftest import ROOT


@pytest.mark.parametrize("host", ["quiz.example.edu", "[2001:db8::1]:8443"])
def test_no_address_that_the_tool_gives_says_http(site, web, host):
    site.settings = replace(site.settings, public_url=f"https://{host}/")
    browser = create_app(site).test_client()
    moved = browser.get(f"{web.root}?a=1", headers={"Host": host})
    assert (moved.status_code, moved.location, moved.text) == (308, f"{web.root}/?a=1", "")
    assert browser.get("/", headers={"Host": "[2001:db8::2]"}).status_code == 400
    page = web.post("/tokens", data={"name": "script"}).text
    assert f"https://{host}/api/v1/courses/" in page and "http://" not in page


@pytest.mark.parametrize("ending", ["", "/", "//"])
def test_caddy_is_given_the_site_without_a_path(tmp_path, ending):
    compose = yaml.safe_load((ROOT / "compose.yaml").read_text().replace("$$", "$"))
    (name,) = re.findall(r"^\{\$(\w+)\} \{", compose["configs"]["caddy"]["content"], re.M)
    proxy = compose["services"]["proxy"]
    assert "QUIZWRIGHT_PUBLIC_URL" in proxy["environment"][name]
    (caddy := tmp_path / "caddy").write_text(f"#!/bin/sh\necho ${name}")
    caddy.chmod(0o700)
    given = {"PATH": f"{tmp_path}:/usr/bin:/bin", name: f"https://quiz.example.edu{ending}"}
    assert subprocess.check_output(proxy["command"], env=given) == b"https://quiz.example.edu\n"
