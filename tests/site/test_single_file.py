"""The lab as one file, opened from a disk with no network."""

import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hostile_game import LET_THROUGH, reaching_for
from pypdf import PdfReader

from oddsmith import OddsmithError
from oddsmith._site import single_file as writer
from oddsmith._site.contents import Contents

OTHER_PDFS = 1_550_000
"""The bytes that the PDFs which the tests' site leaves out would add."""
AWKWARD = "Game: Mine </script><!-- <b>\nAbout: It’s $& fair?\nDie d: 1 to 4\nRoll d as face\nWin if face is 4\n"
DRAFT = "from oddsmith import *\nclass Craps(Game):\n def turn(self, _, table): return End(win=table.roll(7) == 1)\n"


def downloaded(tab, selector, path):
    with tab.page.expect_download() as download:
        tab.click(selector)
    download.value.save_as(path)
    return path


def test_it_is_small_enough_to_email(single_file):
    assert single_file.stat().st_size + OTHER_PDFS < 15 * 10**6


def test_the_lab_works_from_a_disk_with_no_network(single_file, tabs, tmp_path):
    tab, asked = tabs(single_file.as_uri(), offline=True), []
    tab.page.context.on("request", lambda request: asked.append(request.url))
    assert "Row Call" in tab.text() and "One spin" in tab.text()
    assert "Game over" in tab.click("text=Craps", "#finish").text()
    assert "244 495" in tab.click("#tab-theory").text() and tab.page.url.endswith("html#/games/craps/theory")
    assert tab.click("#tab-simulate", "#plus-1000").has("[data-chart] svg") and tab.violations() == []
    while "theory" not in tab.page.url:
        tab.page.go_back()
    assert "244 495" in tab.settled().text()
    key = downloaded(tab.click("#tab-lesson"), "a[href='pdf/craps-key.pdf']", tmp_path / "key.pdf")
    assert "0.492929" in PdfReader(key).pages[0].extract_text()
    tab.visit("/games/oddsevens/theory").click("#strategy summary").page.wait_for_selector("#strategy table")
    assert "7 times in 12" in tab.text()
    licences = downloaded(tab, "footer a", tmp_path / "licences.txt").read_text(encoding="utf-8")
    assert "Mike Bostock" in licences and "Mozilla Public License Version 2.0" in licences
    tab.click("text=Build", "#from-nothing", "#new-bag1")
    assert "Bag" in tab.page.input_value("#sheet-text")
    assert all(url.startswith(("blob:", "data:")) for url in asked)


def test_the_gallery_and_the_rules_need_no_python(single_file, tabs):
    tab = tabs("about:blank")
    tab.page.add_init_script("Worker.prototype.postMessage = () => {}")  # So Python never starts.
    tab.go(single_file.as_uri()).page.click("text=One spin")
    assert "Spin" in tab.text("#first-rules") and tab.page.is_visible("#loading progress")
    tab.page.go_back()
    tab.page.click("text=Row Call")
    tab.page.wait_for_selector("h1:text-is('Row Call')")
    assert "How to play" in tab.text() and tab.has("#first-rules svg") and tab.violations() == []
    tab.page.goto("about:blank")
    tab.page.goto(f"{single_file.as_uri()}#/games/craps/play?set.sides=8")
    tab.page.wait_for_selector("main[aria-busy]", state="attached")
    assert tab.text() == "", "The usual rules would mislead."


def test_the_page_is_busy_until_its_scripts_have_been_unpacked_and_have_filled_it(single_file, tabs):
    tab = tabs("about:blank")
    tab.page.add_init_script("""
        Worker.prototype.postMessage = () => {};
        const [text, allowed] = [Response.prototype.text, new Promise((allow) => (window.unpack = allow))];
        Response.prototype.text = function () { return allowed.then(() => text.call(this)); };
    """)
    tab.page.goto(single_file.as_uri())
    assert tab.has("main[aria-busy]:empty")
    tab.page.evaluate("unpack()")
    assert "Row Call" in tab.settled().text()


def test_a_file_that_was_cut_short_says_so(single_file, tabs):
    single_file.write_bytes(single_file.read_bytes()[: 5 * 10**6])
    tab = tabs(single_file.as_uri())
    tab.page.wait_for_selector("#unstarted:visible")
    assert "not whole" in tab.text("#unstarted") and not tab.page.is_visible("#loading")
    tab.errors.clear()


def test_a_teacher_saves_a_copy_and_a_pupils_code_stays_shut_in(single_file, tabs, tmp_path):
    tab = tabs(f"{single_file.as_uri()}#/editor")
    for key, title, text in [("1", "Mine </script>", AWKWARD), ("2", "Broken", "Roll nothing")]:
        keep = "([key, game]) => localStorage.setItem(`oddsmith-1 game ${key}`, JSON.stringify(game))"
        tab.page.evaluate(keep, [key, {"title": title, "text": text, "time": 1}])
    tab.page.fill("#source", DRAFT)
    tab.click("#draft-theory", "#tab-lesson", "[data-save-copy]")
    assert tab.violations() == []
    tab.page.click("[data-save]")
    assert "“Broken” has a mistake" in tab.text("[data-news].note")
    for title in ("Broken", "lighthouse"):
        tab.page.uncheck(f"[data-games] label:has-text('{title}') input")
    copy = downloaded(tab, "[data-save]", tmp_path / "copy.html")
    assert b'data-file="pdf/one-spin-key' in copy.read_bytes()
    assert b'data-file="pdf/lighthouse' not in copy.read_bytes()
    with pytest.raises(OddsmithError, match="did not make it"):
        writer.check(copy)

    pupil = tabs(copy.as_uri())
    assert pupil.page.url.endswith("#/games/my-craps/lesson") and pupil.has(".lesson")
    assert "1 7 ≈" in pupil.click("#tab-theory").text()
    own = pupil.click(".logo").text(".shelf")
    assert "Mine </script><!-- <b> It’s $& fair?" in own and "One spin" in own and "Lighthouse" not in own
    assert "1 4 =" in pupil.click("text=Mine </script>", "#tab-theory").text()

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.path)

    heard = []
    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        hostile = reaching_for(f"http://127.0.0.1:{server.server_port}/", single_file.as_uri())
        pupil.visit("/editor").page.fill("#source", hostile)
        assert pupil.click("#draft-play").text("#out") == "nothing" and not pupil.has(LET_THROUGH)
        server.shutdown()
    assert heard == []
    pupil.errors[:] = [error for error in pupil.errors if "Content Security Policy" not in error]


def test_the_folder_sends_a_teacher_to_the_file_to_save_a_copy(host, tabs, tmp_path):
    tab = tabs(f"{host.address}#/editor", service_workers="block")
    tab.page.fill("#source", DRAFT)
    game = {"title": "Draft", "text": "Game: Draft\nDie d: 1 to 4\nRoll d as face\nWin if face is 4\n", "time": 1}
    tab.page.evaluate("game => localStorage.setItem('oddsmith-1 game 1', JSON.stringify(game))", game)
    tab.click("#draft-theory").page.click("text=Save a copy")
    tab.page.wait_for_selector("dialog[open]")
    assert "This page: Craps" in tab.text("dialog") and "1 7 ≈" in tab.settled().text()
    assert tab.page.url == f"{host.address}lab.html#/games/draft/theory", "A link from here must not offer a copy."

    pupil = tabs(downloaded(tab, "[data-save]", tmp_path / "copy.html").as_uri())
    assert "1 7 ≈" in pupil.text()
    pupil.visit("/editor").page.fill("#source", DRAFT)
    assert "1 4 =" in pupil.click(".logo", ".shelf a[href*=draft]", "#tab-theory").text()


def test_another_file_is_left_alone(oddsmith, single_file, tmp_path):
    (tmp_path / "mine.html").write_text("mine")
    assert "did not make it" in oddsmith("site", tmp_path / "mine.html").err
    assert (tmp_path / "mine.html").read_text() == "mine"
    assert "there is no folder" in oddsmith("site", tmp_path / "none" / "lab.html").err
    writer.check(single_file)


def test_a_file_that_would_be_too_large_loses_its_pdfs_and_then_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "MOST_BYTES", 10**6)
    monkeypatch.setattr(writer, "style_sheets", list)
    monkeypatch.setattr(writer, "compressed", bytes)
    big, warnings = bytes(10**6), []
    static = {"worker.js": b"", "logo.svg": b""}
    contents = Contents([], {}, python={}, pdfs={"own": {"key": big}}, static=static, charts=b"", licences={})
    assert writer.write(tmp_path / "lab.html", contents, warnings.append) < 10**6
    assert "no ready-made PDFs" in warnings[0] and b"own-key" not in (tmp_path / "lab.html").read_bytes()
    with pytest.raises(OddsmithError, match="the limit is 1 MB"):
        writer.write(tmp_path / "large.html", replace(contents, charts=big), warnings.append)
    assert not (tmp_path / "large.html").exists()
