"""The export, played from a sub-path of a plain file host. Starting Python costs seconds, so the tests are long."""

import contextlib
import json
import shutil

import pytest
from playwright.sync_api import expect

import polyblok
from tests.support.cover_saves import before_the_last_move, free_save, sample
from tests.support.cover_tab import FREE, LADDER, Tab, new_context
from tests.support.file_host import FOR_A_YEAR, SUB_PATH, hosting
from tests.support.playing import DATA, ROOT, run_python
from tests.support.web import bundling_environment

pytestmark = pytest.mark.pyodide

STORED = "Cover is stored on this device, and works offline."
CACHED = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url)"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    run = run_python(ROOT / "examples" / "cover", "--export", folder, **bundling_environment())
    assert run.returncode == 0, run.stderr
    return folder


@pytest.fixture
def serve(browser):
    """Returns a host, and a tab of a browser that has never been there."""
    faults = []

    def start(folder, cache_control):
        host = stack.enter_context(hosting(folder, cache_control))
        context = stack.enter_context(new_context(browser, faults))
        context.on("request", lambda asked: asked.url.startswith((host.address, "blob:")) or faults.append(asked.url))
        return host, Tab(context.new_page(), host.address)

    with contextlib.ExitStack() as stack:
        yield start
    assert faults == []


def go_offline(host, tab):
    host.is_reachable = False
    tab.context.set_offline(True)


def test_a_first_visit_keeps_its_budgets_and_then_everything_works_offline(serve, site, visit):
    host, tab = serve(site, "no-store")  # So the browser's own cache saves nothing.
    host.faults = {"pyodide": "stalled"}
    tab.goto(host.address)
    tab.until(lambda: 0.1 < tab.evaluate("document.querySelector('progress').position") < 0.5)
    expect(tab.locator("progress")).to_be_visible()
    tab.get_by_text("2nd").first.click()
    tab.click("[data-table='1']")
    expect(tab.locator("#loading")).to_contain_text("still loading", use_inner_text=True)
    lobby = sum(size for path, size in host.sent if not path.endswith(".bin"))
    host.resumed.set()
    tab.wait_for_selector("#pieces > g", timeout=120_000)
    tab.settled().keys("Enter")
    assert len(tab.moves()) == 3
    first_move = host.total
    expect(tab.locator("#offline")).to_have_text(STORED)
    print(f"{lobby} bytes for the lobby, {first_move} by the first move and {host.total} in all")
    assert (lobby < 300_000, first_move < 7_000_000, host.total < 11_000_000) == (True, True, True)
    assert all(path.startswith(SUB_PATH) for path, _ in host.sent)
    assert tab.devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == host.address

    go_offline(host, tab)
    tab.reload()
    tab.settled().keys("Enter")
    assert (len(tab.moves()), tab.inner_text("#heading")) == (5, "Table 1")
    win_a_table(tab)
    play_shuffle_against_champion(tab)
    interrupt_a_slow_bot(tab)
    play_a_rules_file(tab)
    refuse_deeply_nested_files(tab)
    carry_the_saves_to_the_server_and_back(tab, visit())


def win_a_table(tab):
    tab.write_from_another_tab(before_the_last_move())
    tab.settled().keys("Enter")
    expect(tab.locator("#verdict")).to_contain_text("You win by")
    expect(tab.locator("#sums")).to_contain_text("squares placed")
    tab.push("#back")


def play_shuffle_against_champion(tab):
    tab.key = FREE
    tab.click("#new-free")
    tab.select_option("#rules", "shuffle")
    tab.locator("#seats select").nth(1).select_option(label="Champion, level 1")
    tab.click("#start")
    while len(tab.game().placed) < 6:
        tab.keys("Enter")
    assert tab.stored()["opponents"][0] == "champion:level=1"


def interrupt_a_slow_bot(tab):
    tab.write_from_another_tab(free_save("classic", bot="champion:level=9"))
    tab.settled().keys("Enter")
    expect(tab.locator("#message")).to_contain_text("Level 9 takes a while")
    tab.keys("u")
    assert (tab.moves(), tab.stored()["helped"]) == ([], True)

    tab.write_from_another_tab(free_save("duo", ["e10", "j5"]))
    tab.settled().push("#open-menu")
    assert polyblok.loads(tab.download("#download-blksgf")[1]).history == tab.game().history


def play_a_rules_file(tab):
    ring = DATA / "rules" / "ring.toml"
    tab.evaluate("location.hash = '#/new'")
    tab.choose_file("#load-rules", "ring.toml", b"base = ")
    expect(tab.locator("#summary")).to_contain_text("ring.toml: it is not valid TOML")
    tab.choose_file("#load-rules", "ring.toml", ring.read_text().replace('"ring"', '"Größe"').encode("cp1252"))
    expect(tab.locator("#seats li")).to_have_count(2)
    tab.click("#start")
    tab.click("#lose")
    tab.settled().keys("Enter")
    assert tab.game().rules == polyblok.rules.load(ring).replace(name="Größe")
    tab.push("#back")


def refuse_deeply_nested_files(tab):
    """A worker's stack is smaller than Node's, and overflowing it would end Python."""
    nested = b"[" * 3000 + b"]" * 3000
    tab.choose_file("#load-saves", "deep.json", b'{"format": "polyblok-cover", "game": %b}' % nested)
    expect(tab.locator("#toast")).to_contain_text("deep.json: the request: it is nested too deeply")
    tab.click("#new-free")
    for name, data in [("a.json", nested), ("b.toml", b"a = " + nested), ("c.toml", b"a." * 3000 + b"a = 1")]:
        tab.choose_file("#load-rules", name, data)
        expect(tab.locator("#summary")).to_have_text(f"{name}: the {name[2:].upper()} is nested too deeply")
    tab.click("#lineup .back")


def carry_the_saves_to_the_server_and_back(tab, served):
    served.choose_file("#load-saves", *tab.download("#download-saves"))
    expect(served.locator("#toast")).to_have_text("Your saves are loaded.")
    assert [served.stored(key) for key in (LADDER, FREE)] == [tab.stored(key) for key in (LADDER, FREE)]
    served.write_from_another_tab(sample("cover-free-save-1"))
    tab.write_from_another_tab(free_save("duo"))
    tab.settled().choose_file("#load-saves", *served.settled().download("#download-saves"))
    expect(tab.locator("#toast")).to_have_text("Your saves are loaded.")
    assert tab.stored(FREE) == served.stored(FREE) != free_save("duo")


def test_a_download_that_fails_says_so_and_goes_on_where_it_stopped(serve, site):
    host, tab = serve(site, FOR_A_YEAR)
    host.faults = {"pyodide": "damaged"}
    tab.goto(host.address)
    tab.click("[data-table='1']")
    for faults in {"pyodide": "cut"}, {"pyodide": "missing"}, {"pyodide": "stalled"}:
        expect(tab.locator("#trouble")).to_contain_text("The download failed")
        expect(tab.locator("#trouble")).to_be_visible()
        expect(tab.locator("#loading")).to_be_hidden()
        host.faults, host.sent = faults, []
        tab.click("#retry")
        tab.until(lambda: any("pyodide" in path for path, _ in host.sent))
    tab.until(lambda: tab.advance(30) or tab.is_visible("#trouble"))
    host.faults, host.sent = {}, []
    tab.click("#retry")
    tab.wait_for_selector("#game", timeout=120_000)
    tab.settled().keys("Enter")
    assert len(tab.moves()) == 2
    assert {path.rpartition("/")[2].partition("-")[0] for path, _ in host.sent if path.endswith(".bin")} == {"pyodide"}


def test_a_new_export_replaces_a_cached_one_but_only_once_it_is_whole(serve, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    host, tab = serve(folder, FOR_A_YEAR)
    tab.goto(host.address)
    tab.settled().keys("Enter")
    expect(tab.locator("#offline")).to_have_text(STORED)
    save, old = tab.settled().stored(), set(tab.evaluate(CACHED))

    cover = shutil.copytree(ROOT / "examples" / "cover", tmp_path / "examples" / "cover")
    (tmp_path / "examples" / "web").symlink_to(ROOT / "examples" / "web")
    page = cover / "page" / "index.html"
    page.write_text(page.read_text().replace("<title>Cover", "<title>New Cover"))
    assert run_python(cover, "--export", folder, **bundling_environment()).returncode == 0

    host.faults = {"pyodide": "cut"}
    tab.reload()
    expect(tab.locator("#trouble")).to_be_visible()
    assert (tab.title(), set(tab.evaluate(CACHED))) == ("New Cover", old)
    host.faults = {}
    tab.click("#retry")
    tab.settled()
    expect(tab.locator("#offline")).to_have_text(STORED)
    (listing,) = folder.glob("cover-*/files.json")
    new = {f"{host.address}{listing.parent.name}/{name}" for name in json.loads(listing.read_text())}
    assert (set(tab.evaluate(CACHED)), tab.stored()) == ({host.address, *new}, save)

    go_offline(host, tab)
    tab.goto(f"{host.address}index.html?from=a-link")
    expect(tab.locator("#resume-ladder")).to_have_text("Continue table 1")
    assert tab.title() == "New Cover"
