"""From a scanned invite to a seat, and from the host's page to a table."""

from playwright.sync_api import expect

from tests.browser import LAPTOP


def invite_to(gm):
    return f"{gm.server.url}/t/{gm.table}/#invite={gm.invite}"


def test_the_invite_moves_to_another_browser_until_its_holder_is_seated(room):
    gm = room.server.open_table("frankengame")
    scanner = room.person("Scanner")
    scanner.page.goto(invite_to(gm))
    expect(scanner.page.get_by_label("Your name")).to_be_visible()

    room.invite = scanner.page.url
    ada = room.join("Ada")

    ada.reads("Ada joins the table")
    assert gm.invite not in ada.page.url


def test_a_withdrawn_invite_is_refused_before_a_name_is_typed(room):
    gm = room.server.open_table("frankengame")
    gm.send("renew_invite")
    ada = room.person("Ada")

    ada.page.goto(invite_to(gm))

    ada.sees("This invite no longer works", "#uninvited")
    expect(ada.page.get_by_label("Your name")).to_be_hidden()
    room.review("withdrawn", ada)


def hosts_page(room):
    host = room.person("Host", LAPTOP)
    host.page.goto(room.server.host_link)
    host.sees("Start a table")
    return host


def table_count(server):
    return len(server.as_host("GET", "/api/tables").json()["tables"])


def test_start_now_pressed_twice_makes_one_table(room):
    host, held, before = hosts_page(room), [], table_count(room.server)
    host.page.route("**/api/tables", lambda route: held.append(route))
    buttons = host.page.get_by_role("button", name="Start now")

    for button in (buttons.first, buttons.first, buttons.last):
        button.click()
    host.page.unroute("**/api/tables")

    host.settle()
    assert (len(held), table_count(room.server)) == (1, before + 1)


def test_tables_that_only_look_alike_are_not_badged_as_imports(room):
    twins = [room.server.open_table("friction", start="now") for _ in range(3)]
    file = room.server.as_host("GET", f"/api/tables/{twins[0].table}/export").content
    copy = room.server.as_host("POST", "/api/imports", content=file).json()["id"]

    host = hosts_page(room)

    host.sees("imported copy", f"[data-table='{copy}']")
    for twin in twins:
        expect(host.page.locator(f"[data-table='{twin.table}'] .badge")).to_have_count(0)


def test_start_now_works_again_after_it_has_failed(room):
    host = hosts_page(room)
    host.page.route("**/api/tables", lambda route: route.abort(), times=1)
    host.page.get_by_role("button", name="Start now").first.click()
    host.sees("cannot be reached", ".toast")

    host.tap("Start now")

    host.sees("Invite")
