"""The app's iOS and Android code under jest-expo, fed with what the runner sent to APNs and FCM."""

import json
import os
import subprocess

import pytest

from tests.browser.scenes import cast, lobby, path_of, running_table, serve_over_http
from tests.support.app import PROJECT


def kind_of(payload):
    data = payload["fcmV1Message"]["message"]["data"] if "fcmV1Message" in payload else payload
    return data.get("kind", "badge")


def scene(server, platform, digit):
    """Ana's phone is sent a push of each kind that leads somewhere different."""
    ana, bea = cast(server, "Ana", "Bea")
    device = ana.ok("POST", "/v1/me/devices", {"platform": platform, "token": digit * 64})
    other = lobby(bea, ana)
    bea.ok("POST", f"{path_of(other)}/players/{ana.id}/remove")
    table = running_table(bea, ana)
    answered = serve_over_http(table, bea, ana)
    server.drain()
    ana.ok("POST", f"{path_of(table)}/cards/{answered['id']}/shield")
    server.drain()
    card = serve_over_http(table, bea, ana)
    match = bea.ok("POST", "/v1/matches", {"player": ana.id})
    server.drain()
    sent = {kind_of(p["payload"]): p["payload"] for p in server.pushes if p["token"] == digit * 64}
    routes = {
        "removed": "/inbox",
        "started": f"/table/{table['id']}",
        "served": f"/table/{table['id']}/{card['id']}",
        "challenged": f"/match/{match['id']}",
    }
    return {
        "server": server.url.replace("127.0.0.1", "localhost"),  # a passkey needs a host's name
        "token": ana.token,
        "player": ana.id,
        "device": device["id"],
        "newDevice": digit * 63 + "f",
        "table": table["id"],
        "link": table["invite"]["link"],
        "dare": card["text"],
        "pushes": {kind: {"payload": sent[kind], "route": to} for kind, to in routes.items()},
        "badge": sent["badge"],
    }


@pytest.mark.timeout(660)  # the first run compiles React Native for both phones
def test_both_phones_turn_pushes_and_links_into_screens(shared_server, tmp_path):
    phones = {"ios": scene(shared_server, "apns", "1"), "android": scene(shared_server, "fcm", "2")}
    (tmp_path / "scene.json").write_text(json.dumps(phones))
    subprocess.run(
        ["node", "node_modules/jest/bin/jest.js", "--runInBand", "--forceExit"],
        cwd=PROJECT,
        env={**os.environ, "SCENE": str(tmp_path / "scene.json")},
        check=True,
        timeout=600,
    )
