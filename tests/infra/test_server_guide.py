"""docs/server.md, followed with the real Caddy, on loopback."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from socket import create_connection

import pytest
import trustme

from dealt_infra.backups import backup
from tests.support import admin, smtp
from tests.support.pins import ROOT
from tests.support.server import Server

GUIDE = (ROOT / "docs/server.md").read_text(encoding="utf-8")
UNITS = dict(re.findall(r"`/etc/systemd/system/([\w.-]+)`[\s\S]*?```ini\n([\s\S]*?)```", GUIDE))
(CADDYFILE,) = re.findall(r"```caddyfile\n([\s\S]*?)```", GUIDE)

# No certificate authority, no port of its own choosing, and nothing outside its folder.
CONFINED = "{\n admin off\n auto_https off\n persist_config off\n default_bind 127.0.0.1\n}\n"


def tool(name):
    path = os.pathsep.join([os.environ["PATH"], str(ROOT / f".tools/{name}/bin")])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


def arguments(unit, replacing):
    """What systemd would pass to the command, after `dealt serve` or `dealt backup`."""
    (line,) = re.findall(r"^ExecStart=(.*)$", UNITS[unit].replace("\\\n", " "), re.MULTILINE)
    assert "%" not in line.replace("%%", "")
    for theirs, ours in {**replacing, "%%": "%"}.items():
        assert theirs in line or theirs == "%%", theirs
        line = line.replace(theirs, str(ours))
    return shlex.split(line)[2:]


@contextmanager
def caddy(program, folder, *, port, upstream):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "trusted.pem")
    pem = folder / "site.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    site = CADDYFILE.replace("play.example.com {", f"https://127.0.0.1:{port} {{\n tls {pem} {pem}")
    (folder / "Caddyfile").write_text(CONFINED + site.replace(":8000", f":{upstream}"))
    command = [program, "run", "--config", folder / "Caddyfile"]
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(command, env={"HOME": str(folder)}, stdout=log, stderr=log) as proxy,
    ):
        try:
            while proxy.poll() is None:
                with suppress(OSError), create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            assert proxy.poll() is None, (folder / "caddy.log").read_text()
            yield {"SSL_CERT_FILE": str(folder / "trusted.pem")}
        finally:
            proxy.kill()


def test_the_guide_leads_to_both_games_over_https_with_mail_and_a_backup(tmp_path):
    program, port = tool("caddy"), smtp.free_port()
    url, home = f"https://127.0.0.1:{port}", {"/var/lib/dealt": tmp_path}
    with smtp.running(auth_require_tls=False, authenticator=lambda *_: True) as box:
        ours = {
            "--port 8000 --dev-port 8001": "--port 0 --dev-port 0",
            "https://play.example.com": url,
            "example.com@mail.example.com:587": f"friends.example@127.0.0.1:{box.port}",
        }
        with Server(tmp_path / "data", *arguments("dealt.service", home | ours)) as server:
            checking = ("check", "--url", server.dev_url)
            too_soon = admin.run(*checking)
            with caddy(program, tmp_path, port=port, upstream=server.port) as trusting:
                checked = admin.run(*checking, env=trusting)
                demo = [sys.executable, "-m", "dealt_infra", "demo", "--url", url]
                played = subprocess.run(demo, env=os.environ | trusting, capture_output=True)
            privacy = server.request("GET", "/privacy?lang=en").text
            assert backup.main(arguments("dealt-backup.service", home)) == 0

    assert (too_soon.returncode, too_soon.stdout.count("MEND")) == (1, 1)
    assert "that the proxy is running" in too_soon.stdout
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert "and /_dev does not" in checked.stdout
    assert {(mail["To"], mail["Subject"]) for mail in box.messages} == {
        ("dealt@friends.example", "Dealt: a test mail")
    }
    assert played.returncode == 0, played.stderr
    assert ("Your Name" in privacy, "Amazon" in privacy) == (True, False)
    assert server.troubles == []
    assert len(list(tmp_path.glob("backups/*/stack.sqlite"))) == 1


def test_caddy_in_front_of_a_runner_with_no_public_url_is_refused(server, tmp_path):
    port = smtp.free_port()
    with caddy(tool("caddy"), tmp_path, port=port, upstream=server.port) as trusting:
        demo = [sys.executable, "-m", "dealt_infra", "demo", "--url", f"https://127.0.0.1:{port}"]
        played = subprocess.run(demo, env=os.environ | trusting, capture_output=True, text=True)
    assert (played.returncode, "--public-url" in played.stderr) == (1, True)


def test_check_says_what_a_laptops_runner_lacks(shared_server):
    shared_server.advance(3600)
    done = admin.run("check", "--url", shared_server.url)
    assert done.returncode == 1
    for advice in ("--public-url", "--smtp", "--send-web-push", "SenderAddress=", "another --data"):
        assert advice in done.stdout


def test_systemd_accepts_the_units(tmp_path):
    if sys.platform != "linux":
        pytest.skip("systemd runs only on Linux")
    assert [*UNITS] == ["dealt.service", "dealt-backup.service", "dealt-backup.timer"]
    for name, text in UNITS.items():
        (tmp_path / name).write_text(text.replace("/opt/dealt/bin/dealt", sys.executable))
    verify = [tool("systemd-analyze"), "verify", "--man=no", *(tmp_path / name for name in UNITS)]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "dealt" not in done.stderr
