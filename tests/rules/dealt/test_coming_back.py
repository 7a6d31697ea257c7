from dataclasses import replace

from dealt_rules.dealt import (
    extensions,
    hosting,
    leaving,
    limits,
    rematches,
    seating,
    sequels,
    timing,
)
from dealt_rules.dealt.scoreboard import Score, score
from dealt_rules.dealt.serving import counter, refuse
from tests.rules.dealt.positions import (
    COOK,
    INFERNAL,
    INVITE,
    NEW_INVITE,
    NOON,
    SING,
    SUAVE,
    answer,
    join,
    lobby,
    refused,
    serve,
    start,
    table_with,
    told,
    view,
)


def ended():
    table = table_with(ana=[], bea=[], cai=[], dan=[])
    return timing.settle(table, table.end).table


def again(table, welcome=("ana", "bea", "cai")):
    return sequels.invite(table, replace(lobby(bea=SUAVE), id="next"), welcome=welcome, now=NOON)


def leave(table, player):
    return leaving.leave(table, player=player, now=NOON)


def remove(table, player):
    return leaving.remove(table, by=table.host, player=player, invite=NEW_INVITE, now=NOON)


def test_d41_a_sequel_invites_those_still_seated_and_seats_nobody_but_its_host():
    old, new = again(ended())
    assert (old.table.sequel, told(old)) == ("next", [("invited", "ana", "cai")])
    assert new.everyone == ("bea",)
    assert [(guest.id, guest.limit) for guest in new.invited] == [
        ("ana", INFERNAL),
        ("cai", INFERNAL),
    ]
    with refused("table_not_ended"):
        again(table_with(ana=[], bea=[]))


def test_d41_an_invitation_seats_even_a_latecomer_until_it_is_answered_or_taken_back():
    table = start(join(again(ended())[1], "ana").table)
    assert [guest.id for guest in table.invited] == ["cai"]
    assert "cai" in join(table, "cai", by_link=False).table.everyone
    for gone in (
        seating.step_back(table, player="cai"),
        remove(table, "cai"),
        limits.block(table, between=("ana", "cai"), now=NOON),
        leaving.forget(table, player="cai", now=NOON),
        timing.settle(table, table.end),
    ):
        assert gone.table.invited == ()


def test_d42_the_host_can_let_everyone_share_the_invite():
    table = lobby(ana=SUAVE, bea=SUAVE)
    shared = hosting.arrange(table, by="ana", shared_invite=True).table
    assert (view(table, "bea").invite, view(shared, "bea").invite.link) == (None, "link")
    with refused("not_host"):
        hosting.replace_invite(shared, by="bea", invite=NEW_INVITE)


def test_d43_a_record_with_a_friend_counts_only_the_cards_between_the_two():
    table = serve(table_with(ana=[SING, COOK], bea=[], cai=[]), SING, "ana", "bea")
    table = serve(table, COOK, "ana", "cai")
    table = answer(refuse, answer(counter, table, SING, "bea"), SING, "ana")
    assert score(table, "ana", against="bea") == Score(served=1, done=0, refused=1)
    assert score(table, "ana", against="cai") == Score(served=1, done=0, refused=0)


def test_d45_guests_who_come_and_go_cannot_fill_a_lobby_or_the_scoreboard():
    table = remove(lobby(ana=SUAVE, pest=SUAVE), "pest").table
    for name in map(str, range(60)):
        table = leave(join(table, name).table, name).table
    table = start(join(table, "bea").table)
    assert len(table.seats) == seating.MOST_SEATS_EVER
    assert [player.id for player in view(table, "ana").players] == ["ana", "bea"]
    with refused("removed"):
        join(table, "pest")


def test_d6_guests_with_a_leaked_link_cannot_use_up_a_running_tables_last_seats():
    table = start(lobby(ana=SUAVE, bea=SUAVE))
    for name in map(str, range(28)):
        table = leave(join(table, name).table, name).table
    table = join(join(table, "cai").table, "0").table
    assert ([knock.id for knock in table.knocks], table.everyone) == (["cai"], ("ana", "bea", "0"))


def test_d45_the_host_soon_hears_no_more_of_one_who_keeps_coming_and_going():
    table, heard = lobby(ana=SUAVE), 0
    for _ in range(100):
        came = join(table, "bea")
        went = came.then(leave(came.table, "bea"))
        table, heard = went.table, heard + len(went.events)
    assert heard == 6


def test_d45_three_knocks_that_come_to_nothing_are_the_last_but_the_link_still_seats():
    table = table_with(ana=[], bea=[])
    for _ in range(2):
        table = join(table, "cai", by_link=False).table
        assert table.knocks[0].code == INVITE.code
        table = seating.decline(table, by="ana", player="cai", now=NOON).table
    table = seating.step_back(join(table, "cai", by_link=False).table, player="cai").table
    with refused("too_many_knocks"):
        join(table, "cai", by_link=False)
    assert "cai" in join(table, "cai").table.everyone


def test_d45_the_host_can_bar_a_knocker_for_good():
    barred = remove(join(table_with(ana=[], bea=[]), "cai", by_link=False).table, "cai")
    assert (told(barred), barred.table.invite) == ([("declined", "cai")], INVITE)
    with refused("removed"):
        join(barred.table, "cai")


def test_d47_a_table_that_the_operator_closes_has_no_rematch_or_sequel():
    table = leaving.close(table_with(ana=[], bea=[]), name="Table", now=NOON).table
    assert (table.status, table.name, view(table, "ana").invite) == ("ended", "Table", None)
    with refused("too_late_to_extend"):
        extensions.extend(table, by="ana", extension=extensions.Extension.DAY, avoids=(), now=NOON)
    with refused("too_late_for_rematch"):
        rematches.require_rematch_time(table, by="ana", now=NOON)
    with refused("unavailable"):
        again(table)
