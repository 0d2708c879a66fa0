"""The page says what game it is, why it ended, and how each score came about."""

from playwright.sync_api import expect

from polyblok import kit, rules
from tests.support.cover_saves import free_save_at, game_of, save_of


def test_the_form_and_the_menu_describe_the_rules(visit):
    tab = visit(save_of())
    tab.push("#open-menu")
    tab.push("#menu summary")
    assert tab.locator("#menu-rules li").all_inner_texts() == list(rules.get("cover_2").describe())
    tab.evaluate("location.hash = '#/new'")
    tab.select_option("#rules", "shuffle_3")
    expect(tab.locator("#lineup-rules li")).to_have_text(rules.get("shuffle_3").describe())
    tab.fill("#changes", "flips=false")
    tab.push("#start")
    for listed in "#lineup-rules", "#menu-rules":
        expect(tab.locator(f"{listed} li")).to_have_text(rules.get("shuffle_3:flips=false").describe())


def test_the_end_has_its_reason_and_each_score_its_parts(visit):
    save = free_save_at("classic_2:komi=[0,3]", lambda game: game.is_over)
    tab, game = visit(save), game_of(save)
    expect(tab.locator("#message")).to_contain_text("No color can place a piece.")
    tab.push("#open-menu")
    for listed in "#sums", "#tally":
        for seat, terms in enumerate(kit.tally(game)["terms"]):
            texts = tab.locator(f"{listed} li").nth(seat).locator("span").all_inner_texts()
            assert texts[::2] == [("You", "Pip")[seat], *(term["text"] for term in terms)]
            total, *parts = map(int, texts[1::2])
            assert (total, sum(parts), len(parts)) == (game.scores()[seat], total, 2 + seat)

    tab.write_from_another_tab({**save, "moves": ["resign"]})
    expect(tab.locator("#ending")).to_have_text("The game is over. You resigned.")
    tab.keys("Escape u")
    tab.settled().push("#open-menu")
    expect(tab.locator("#outcome")).to_be_hidden()
