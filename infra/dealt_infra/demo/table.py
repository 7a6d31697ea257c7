"""A weekend of Dealt for three."""

import re
import textwrap

from dealt_infra.demo.client import Api, Json, Player, expect


async def play_table(api: Api, players: list[Player], *, can_leap: bool) -> None:
    ana, bea, cai = players
    address = f"ana-{ana.id}@example.com"
    if can_leap:
        await _confirm_email(ana, address)

    lobby = await ana.post("/v1/tables", deck="piso", term="weekend", name="The flat")
    path, invite = f"/v1/tables/{lobby['id']}", lobby["invite"]
    await api.open_invite(invite["link"])
    await bea.post("/v1/tables/join", link=invite["link"])
    await cai.post("/v1/tables/join", code=invite["code"].lower())
    await ana.post(f"{path}/start")
    print(f"Ana opens a table for the weekend. Bea taps the link, and Cai types {invite['code']}.")

    async def serve(sender: Player, target: Player) -> str:
        card = (await sender.get(path))["hand"][0]
        await sender.post(f"{path}/cards/{card['id']}/serve", to=target.id)
        print(f"\n{sender.name} serves {target.name}:")
        print(
            textwrap.fill(f"“{card['text']}”", 78, initial_indent="    ", subsequent_indent="    ")
        )
        return f"{path}/cards/{card['id']}"

    card = await serve(ana, bea)
    await bea.told("served")
    await bea.post(f"{card}/accept")
    await ana.post(f"{card}/fulfil")
    print("  Bea is told, accepts, and does it.")

    card = await serve(bea, cai)
    await cai.post(f"{card}/counter")
    await bea.post(f"{card}/shield")
    print("  Cai counters, so it goes back to Bea, who spends a shield on it.")

    card = await serve(cai, ana)
    view = await ana.post(f"{card}/refuse")
    expect(len(view["hand"]) == 6, "refusing did not cost Ana a card")
    print("  Ana refuses, and Cai steals one of her cards.")

    await serve(ana, cai)
    if can_leap:
        await _wait_out_the_term(api, ana, cai, address)
    else:
        print("  It would wait for a day. This stack's clock cannot leap, so we leave it there.")
        _scoreboard(await ana.get(path))


async def _confirm_email(player: Player, address: str) -> None:
    await player.post("/v1/me/email", email=address)
    mail = await player.api.mail_to(address)
    code = re.search(r"\b\d{6}\b", mail[-1]["text"]) if mail else None
    expect(code, "no code was mailed")
    await player.post("/v1/me/email/confirm", code=code and code[0])


async def _wait_out_the_term(api: Api, ana: Player, cai: Player, address: str) -> None:
    await api.leap(24.1)
    await cai.told("auto_accepted")
    print("  Cai says nothing for 24 hours, and silence accepts.")

    await api.leap(36)
    summaries = (await api.mail_to(address))[1:]
    expect(len(summaries) == 1, f"Ana got {len(summaries)} summaries")
    print(f"\nThe weekend is over, and Ana has mail: “{summaries[0]['subject']}”\n")
    print(textwrap.indent(summaries[0]["text"].strip(), "  | ", lambda _: True))


def _scoreboard(view: Json) -> None:
    print(f"\n{'':6}served  done  refused")
    for line in view["players"]:
        print(f"{line['name']:6}{line['served']:6}{line['done']:6}{line['refused']:9}")
