"""Play gives away no secret: two games that differ only in what a viewer may not see give them the same page."""

import html
import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from page_reading import address, link, text
from secret_play_games import SOURCE
from starlette.testclient import TestClient

from oddsmith._rulesheets import templates
from oddsmith._rulesheets.links import pack
from oddsmith._study.engine import Engine
from oddsmith._study.match import Match, Terms
from oddsmith._views.past_games import PastGame, PastGames
from oddsmith._web.app import Here, application
from oddsmith._web.lab import Lab, Source
from oddsmith._web.pupils_link import Offered, PupilsLink

SEEDS = range(987_000, 987_024)
TWO = "as.red=person&as.blue=person"


@pytest.fixture(scope="module")
def games():
    return Lab([Source("secrets.py", SOURCE)])


@pytest.fixture(scope="module")
def client(games):
    with TestClient(application(Here(games))) as made:
        yield made


def pressed(client, page, *names):
    for name in names:
        page = client.get(link(page, name))
        assert page.status_code == 200, text(page)
    return page


def moves_in(page):
    return parse_qs(urlsplit(address(page)).query)["moves"][0]


def unveiled(page):
    return re.sub(r"v[0-9a-f]{6}", "v", page.text)


@pytest.mark.parametrize(
    ("game", "computer", "person", "steps", "presses"),
    [
        ("throw", "red", "blue", [], []),
        ("poker", "first", "second", [], []),
        ("poker", "second", "first", ["0"], ["move-0"]),
        ("poker", "first", "second", ["1"], ["move-1"]),
        ("telltale", "sly", "guesser", ["g"], ["go"]),
        ("telltale", "sly", "guesser", ["g", "0"], ["go", "move-0"]),
        ("hand", "holder", "guesser", [], []),
    ],
)
def test_the_page_depends_only_on_what_the_person_saw(client, games, game, computer, person, steps, presses):
    terms = Terms(Engine.of(games.games[game](), {computer: "random"}), 0, [person])
    pages, truths = defaultdict(set), defaultdict(set)
    for seed in SEEDS:
        match = Match.of(Terms(terms.engine, seed, [person]))
        for step in steps:
            match = Match.of(match.terms, [*match.steps, step])
        events = [event for turn in match.turns for event in turn.events]
        seen = (*(event.value for event in events if event.is_seen_by(person)), str(match.view.results))
        first = client.get(f"/games/{game}/play?as.{computer}=random&as.{person}=person&seed={seed}")
        pages[seen].add(pressed(client, first, *presses).text.replace(str(seed), "SEED"))
        truths[seen].add(tuple(event.value for event in events))
    assert any(len(each) > 1 for each in truths.values())
    assert [len(each) for each in pages.values()] == [1] * len(pages)
    assert len(set.union(*pages.values())) == len(pages)


def sheet(name):
    return "sheet/play?sheet=" + pack((Path(templates.__file__).parent / f"{name}.odds").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("start", "as_second", "cards"),
    [
        ("rps/play?", True, 1),
        ("oddsevens/play?", True, 1),
        ("spies/play?set.secret=true", True, 1),
        (sheet("secret-fingers"), True, 1),
        ("bluff/play?", False, 3),
        (sheet("bluff"), False, 2),
    ],
    ids=lambda value: str(value)[:9],
)
def test_built_in_games_and_sheets_open_with_only_the_persons_own_card(client, start, as_second, cards):
    first = client.get(f"/games/{start}&hints=1")
    seated = link(pressed(client, first, "swap") if as_second else first, "new")
    pages = {client.get(f"{seated}&seed={seed}").text.replace(str(seed), "") for seed in SEEDS[: 8 * cards]}
    assert len(pages) == cards and all("Best mix" in page for page in pages)


def test_a_person_sees_their_own_card_marked_as_theirs_and_cannot_undo(client):
    page = client.get("/games/poker/play?as.second=random&seed=3")
    card = re.search(r"Only you can see (\w+)", text(page))[1]
    ended = pressed(client, page, "move-1")
    assert f"Only you saw {card}. You chose" in text(ended) and "Game over" in text(ended)
    assert re.findall(r"\b(?:jack|queen|king)\b", text(ended)) == [card] * 3 and 'id="undo"' not in ended.text


def test_a_link_leaves_out_the_computers_moves_and_a_reload_is_the_same_game(client):
    """Do not change this: links are a promise."""
    page = pressed(client, client.get("/games/throws/play?as.red=random&as.blue=person&seed=5"), "move-1", "move-2")
    assert moves_in(page) == "p1.p2"
    assert re.findall(r"Showed (\w+ and \w+)", text(page))[-2:] == ["scissors and scissors", "rock and rock"]
    assert client.get(address(page)).text == page.text


def test_a_link_that_spells_out_the_computers_move_keeps_it(client):
    for number, hand in enumerate(["paper", "rock", "scissors"]):
        page = client.get(f"/games/throws/play?as.red=person&as.blue=random&seed=5&moves=0.{number}")
        later = pressed(client, page, "move-0")
        assert moves_in(later) == f"0.{number}.p0" and f"Showed rock and {hand}" in text(later)


@pytest.mark.parametrize("moves", ["p", "p9", "pp0", "p0.1", "pt3", "v12", "v000000", "p0.p0"])
def test_a_damaged_link_is_refused(client, moves):
    page = client.get(f"/games/throw/play?as.blue=random&seed=5&moves={moves}")
    assert page.status_code == 400 and "link" in text(page)


def test_changing_seats_starts_a_new_game(client):
    page = pressed(client, client.get("/games/throws/play?as.blue=random&seed=987654321"), "move-0")
    form = re.search(r"<h2>Players</h2>(.*?)<div", page.text, re.DOTALL)[1]
    fields = {name: html.unescape(value) for name, value in re.findall(r'name="([^"]*)" value="([^"]*)"', form)}
    by_the_form = client.get("/games/throws/play", params=fields | {"as.red": "random", "as.blue": "person"})
    for reseated in (by_the_form, pressed(client, page, "swap"), pressed(client, page, "with-a-partner")):
        assert "987654321" not in reseated.text and "moves" not in address(reseated)


def test_the_cover_is_the_same_whatever_was_chosen(client):
    cover = client.get(f"/games/throw/play?{TWO}&seed=5")
    assert "Pass the device to Sun (red)" in text(cover) and "move-0" not in cover.text
    choosing = pressed(client, cover, "uncover")
    assert address(choosing) == address(cover)
    covers = [pressed(client, choosing, f"move-{number}") for number in range(3)]
    assert "Pass the device to Moon (blue)" in text(covers[0]) and len(set(map(unveiled, covers))) == 1
    assert len({unveiled(pressed(client, each, "uncover")) for each in covers}) == 1
    assert [moves_in(each) for each in covers] == ["v9ad8ce", "v9ad8cf", "v9ad8cc"]  # Links are a promise.
    assert "Showed scissors and paper" in text(pressed(client, covers[2], "uncover", "move-0"))


def test_a_veiled_move_looks_different_in_each_game(client):
    pages = (client.get(f"/games/throw/play?{TWO}&seed={seed}&moves=0") for seed in SEEDS)
    assert len({moves_in(page)[-1] for page in pages}) > 8


def test_the_cover_shows_no_card_and_no_hint(client):
    start = "/games/poker/play?as.first=person&as.second=person&hints=1"
    (cover,) = {client.get(f"{start}&seed={seed}").text.replace(str(seed), "") for seed in SEEDS[:6]}
    assert not re.search(r'\b(jack|queen|king)\b|class="worth"', cover)


def test_there_is_no_cover_without_secrets(client):
    page = client.get("/games/rowcall/play?as.A=person&as.B=person&seed=1&moves=0")
    assert "Pass the device" not in text(page) and "To move: Moon (B)" in text(page) and link(page, "undo")


def test_a_replay_tells_every_secret_after_the_fact(client):
    told = text(client.get("/games/poker/simulate?as.first=random&as.second=random&seed=1&n=1&trial=1"))
    assert re.search(r"Only first saw \w+\. Only second saw \w+\.", told)


def score(page):
    return text(page).partition("Score after ")[2].partition(" Your tally")[0].replace(" Clear", "")


def test_partners_keep_their_points_when_they_swap_roles(client):
    page = pressed(client, client.get("/games/race/play?real=1"), "with-a-partner")
    expected = [
        (6, "again", "1 game Sun (hare) 1 Moon (tortoise) 0"),
        (2, "again-swapped", "2 games Sun (hare) 1 Moon (tortoise) 0"),
        (1, "again", "3 games Sun (tortoise) 2 Moon (hare) 0"),
        (5, "again", "4 games Sun (tortoise) 2 Moon (hare) 1"),
    ]
    for die, button, told in expected:
        ended = client.get(f"{link(page, 'new')}&typed={die}")
        assert score(ended) == told
        page = pressed(client, ended, button)
    assert parse_qs(urlsplit(address(page)).query)["score"] == ["[1,1196517967,true,4,2.0,1.0]"]  # A promise.
    assert not score(pressed(client, page, "with-a-partner")) and not score(pressed(client, page, "clear-score"))


@pytest.mark.parametrize("damaged", ["x", "[1]", "[1,KEY,true,-1,0,0]", "[1,KEY,true,1,NaN,0]", "[1,7,true,1,1,0]"])
def test_a_damaged_score_starts_afresh(client, damaged):
    page = client.get("/games/race/play", params={"pair": 1, "score": damaged.replace("KEY", "1196517967")})
    assert "Score Sun (hare) 0 Moon (tortoise) 0" in text(page)


def test_points_go_to_the_player_whose_way_the_goal_went(client):
    page = client.get(f"/games/throws/play?{TWO}&seed=1&moves={'.'.join('0' * 12)}")
    assert score(page) == "1 game Sun (red) 0 Moon (blue) 6"


def opened(client, page, name):
    return text(client.get(html.unescape(re.search(rf'id="{name}" data-load="([^"]*)"', page.text)[1])))


def test_hints_give_the_mix_and_the_review_finds_no_mistake_in_it(client):
    page = client.get("/games/throw/play?hints=1&seed=1")
    assert text(page).count("Best mix: 1 time in 3") == 3
    for number in range(3):
        review = opened(client, pressed(client, page, f"move-{number}"), "review")
        assert "No move was a mistake" in review and "in the best mix 1 time in 3" in review


def test_the_review_finds_a_move_that_no_mix_makes(client):
    pages = (client.get(f"/games/poker/play?as.first=random&as.second=person&hints=1&seed={seed}") for seed in SEEDS)
    page = next(each for each in pages if "Only you can see king" in text(each) and "fold" in text(each))
    assert re.search("call .* Best mix: always fold .* Best mix: never", text(page))
    assert "3 given away" in opened(client, pressed(client, page, "move-1"), "review")


def test_habits_add_up_over_games_until_the_rules_or_seats_change(client):
    page = pressed(client, client.get("/games/throw/play?seed=77"), "move-0")
    assert "A habit shows only when" in opened(client, page, "habits")
    assert parse_qs(urlsplit(link(page, "again")).query)["past"] == ["1,3746766705/77,0,p0"]  # A promise.
    page = pressed(client, page, "again", "move-0")
    assert "this could be luck" in opened(client, page, "habits")
    page = pressed(client, page, *["again", "move-0"] * 8)
    told = opened(client, page, "habits")
    assert "win 10 more points from you in those 10 games" in told and "probably a real habit" in told
    assert "rock 10 of 10 (100%) 33.3%" in told
    assert "from 1 game." in opened(client, pressed(client, page, "swap", "move-0"), "habits")


def test_each_partner_has_their_own_habits_whichever_role_they_had(client):
    """Sun always plays rock, and Moon scissors."""
    page = pressed(client, client.get(f"/games/throw/play?{TWO}"), "uncover", "move-0", "uncover", "move-2")
    page = pressed(client, page, "again-swapped", "uncover", "move-2", "uncover", "move-1")
    assert score(page) == "2 games Sun (blue) 2 Moon (red) 0"
    assert "For Moon (red) only" in text(page) and "scissors 2 of 2" in opened(client, page, "habits-1")
    assert "rock 2 of 2" in opened(client, page, "habits-2") and "rock" not in opened(client, page, "review-1")


def test_with_hints_hidden_habits_are_only_counted(client):
    pupils = PupilsLink((Offered("throws"),), hidden=frozenset({"hints"})).packed()
    told = text(client.get(f"/games/throws/habits?seed=1&moves=p0.p0.p0.p0.p0.p0&pupils={pupils}"))
    assert "rock 6 of 6 (100%)" in told and not re.search("mix|cost|33", told)


def test_the_oldest_games_make_way_and_damaged_ones_are_dropped():
    past = PastGames.read("", "rules")
    for seed in range(100_000, 100_300):
        past = past.after(PastGame(seed, False, "p0"))
    assert 150 < len(past.games) < 200 and past.games[-1].seed == 100_299
    assert PastGames.read(past.written(), "rules") == past
    assert not PastGames.read(past.written(), "others").games
    assert not PastGames.read(f"1,{past.key}/5,x,p0", "rules").games
