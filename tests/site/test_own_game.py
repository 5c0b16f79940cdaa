"""The game in tests/games/lighthouse.py, and an editor's copy of Bingo, on the static site."""

from pypdf import PdfReader


def test_a_games_own_picture_shortcut_lesson_and_piece(site):
    tab = site
    assert "The lamp" in tab.click("text=Lighthouse", "#tab-play", "#finish").page.inner_html("main")
    assert "34461632205 274877906944" in tab.click("#tab-theory").text()
    assert "How likely is the lamp to be lit" in tab.click("#tab-lesson").text()
    with tab.page.expect_download() as download:
        tab.page.click("a[download]:has-text('Keeper')")
    assert "Spin this if you have no coin." in PdfReader(download.value.path()).pages[0].extract_text()

    tab.visit("/editor").page.select_option("#start", "Bingo")
    played = tab.click("#draft-play").page.inner_html("main")
    # The browser's Python is another version, and must also see that the copy's rules are unchanged.
    assert "Covering a whole row" in played and "changes the rules" not in played


POOL = """from oddsmith import End, Game

class Pool(Game):
    questions = ["P(hits >= 4)"]

    def turn(self, state, table):
        hits = sum([table.roll(10) >= 8 for _ in range(8)])
        while table.roll() == 6:
            hits += 1
        return End(hits=hits)
"""


def test_a_large_and_endless_turn_is_answered_by_the_browsers_python(site):
    site.visit("/editor").page.fill("#source", POOL)
    text = site.click("#draft-play", "#tab-theory").text()
    assert "0.2456529" in text and "very close" in text and "followed only the likeliest" in text
