import io
import os
import signal
import subprocess
import sys

import pytest


def test_ask_prints_theory_beside_simulation(oddsmith):
    done = oddsmith("ask", "craps", "--trials", "2,000", "--seed", 7)
    wanted = ("244/495 ≈ 0.492929", "1/3 ≈ 0.333333", "557/165 ≈ 3.37576", "95% interval", "2,000 games", "seed 7")
    assert (done.code, [words for words in wanted if words not in done.out]) == (0, [])


def test_the_keys_of_ask(oddsmith):
    whole = oddsmith(
        "ask", "craps", "P(win)", "--seed", 1, "Max(rolls)", "Min(rolls)", "Dist(win)", "--trials", 10, "--json"
    ).json
    assert (whole["game"], whole["rules"]["wins"], whole["strategies"]) == ("craps", [7, 11], {"player": "random"})
    win, most, least, table = whole["answers"]
    assert win["theory"] == {"kind": "exact", "value": 244 / 495, "fraction": "244/495", "error": 0}
    assert win["simulated"].keys() >= {"value", "low", "high", "trials", "seed"}
    assert (most["theory"]["value"], most["theory"]["witness"], most["simulated"]["high"]) == ("inf", None, "inf")
    assert (least["theory"]["fraction"], least["theory"]["witness"][-1]["tallies"]) == ("1", {"rolls": 1})
    assert table["theory"]["table"][1] == {"value": True, "chance": 244 / 495, "fraction": "244/495"}
    assert (table["theory"]["tail"], "value" in table["theory"]) == (0, False)


@pytest.mark.usefixtures("shared_work")
def test_a_question_of_its_own_says_what_it_is_about(oddsmith):
    answers = oddsmith("ask", "spies", "--trials", 0, "--json").json["answers"]
    assert (answers[1]["at"]["guards"], answers[1]["theory"]["fraction"], answers[1]["simulated"]) == (
        [2, 3, 5],
        "5/9",
        None,
    )
    assert (answers[4]["strategies"]["spy"], "at" in answers[4]) == ("edge", False)


def test_past_a_budget_there_is_a_reason(oddsmith):
    answer = oddsmith("ask", "craps", "P(win)", "--max-states", 3, "--trials", 10, "--json").json["answers"][0]
    assert (answer["theory"], answer["simulated"]["trials"], "--max-states" in answer["reason"]) == (None, 10, True)


def test_a_fraction_of_more_than_4300_digits_is_printed(oddsmith, game_file):
    path = game_file("""
        from fractions import Fraction
        class Tiny(Game):
            def turn(self, state, table):
                return End(win=table.flip(Fraction(1, 10**5000)), prize=10**5000)
    """)
    win, prize = oddsmith("ask", path, "--trials", 5, "--json").json["answers"]
    assert (win["theory"]["fraction"], prize["theory"]["fraction"]) == ("1/1" + "0" * 5000, "1" + "0" * 5000)
    assert "e-5000" in oddsmith("ask", path, "--trials", 5).out


@pytest.mark.usefixtures("shared_work")
def test_the_keys_of_solve(oddsmith):
    whole = oddsmith("solve", "spies", "--json").json
    (decision,) = whole["decisions"]
    assert (whole["theory"]["fraction"], decision["player"]) == ("5080/6561", "spy")
    assert [(move["move"], move["best"]) for move in decision["moves"]] == [(2, True), (3, False), (4, True)]


def test_simulate_gives_a_summary(oddsmith):
    whole = oddsmith("simulate", "craps", "--trials", "1e3", "--json").json
    assert (whole["trials"], [answer["question"] for answer in whole["answers"]]) == (1000, ["P(win)", "E(rolls)"])
    assert oddsmith("simulate", "craps", "--trials", 1000, "--seed", whole["seed"], "--json").json == whole


def test_games_lists_rules_results_and_strategies(oddsmith):
    assert "craps" in oddsmith("games").out
    told = oddsmith("games", "Spies").out
    assert [
        word for word in ("entrances", "from 1 to 40", "mover", "posts", "exploit", "edge") if word not in told
    ] == []


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("aks craps", "Did you mean 'ask'"),
        ("ask crap", "Did you mean 'craps'"),
        ("ask missing.py", "Cannot read missing.py"),
        ("ask craps --trails 5", "Did you mean --trials"),
        ("ask craps --trials many", "not a whole number"),
        ("ask craps --trials -1", "0 or more"),
        ("ask craps --set side=8", "Did you mean 'sides'"),
        ("ask craps --set sides", "NAME=VALUE"),
        ("ask craps --set sides=0", "from 1 to 1000"),
        ("ask craps --set wins=2", "both wins and loses"),
        ("ask craps P(wim)", "Did you mean 'win'"),
        ("ask craps P(win", "^"),
        ("ask craps --at pont=4", "Did you mean 'point'"),
        ("ask craps --at point=7", "never the point"),
        ("ask craps --at point=13", "from 2 to 12"),
        ("ask craps --max-states 0", "1 or more"),
        ("ask spies --strategy spy=bset", "Did you mean 'best'"),
        ("ask spies --at spy=7", "cannot be in column 7"),
        ("ask spies --at guards=2,2,5", "same entrance"),
        ("ask spies --at step=3", "from 0 to 2"),
        ("ask spies --at mover=me", "one of spy, guards"),
        ("ask spies --set guards=1,3 --set variation=true", "three guards"),
        ("solve craps", "no goal"),
        ("simulate craps", "--trials"),
    ],
)
def test_a_mistake_gets_one_plain_message(oddsmith, words, told):
    done = oddsmith(*words.split())
    assert (done.code, done.out) == (2, "")
    assert told in done.err


def test_users_text_stays_text(oddsmith, game_file):
    path = game_file("""
        class Odd(Game):
            "[/bold] :smile:"
            def turn(self, state, table):
                print("debugging")
                return End(word="[/red]\\x1b[2J")
    """)
    assert "[/bold] :smile:" in oddsmith("games", path).out
    assert "[/red]?[2J" in oddsmith("ask", path, "--trials", 1).out
    assert oddsmith("ask", path, "--trials", 1, "--json").json["answers"]


@pytest.fixture
def play(oddsmith, monkeypatch):
    def run(typed, *words):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed.replace(";", "\n") + "\n"))
        return oddsmith("play", *words)

    return run


@pytest.mark.usefixtures("shared_work")
def test_playing_spies_with_real_dice_hints_and_undo(play):
    done = play("hint;9;4;undo;2;7 7 7;1 3 5;1;333;1;3,3,3", "spies", "--real-dice")
    wanted = (
        "5080/6561",
        "not one of the moves",
        "cannot come up",
        "[ R |   |   | G |   |   | B ]",
        "The spy gets in!",
    )
    assert (done.code, [words for words in wanted if words not in done.out]) == (0, [])


@pytest.mark.usefixtures("shared_work")
def test_a_person_can_command_the_guards(play):
    done = play("1;1;1", "spies", "--set", "variation=true", "--strategy", "guards=person", "--seed", 1, "--json")
    assert done.json["strategies"] == {"spy": "best", "guards": "person"}
    assert done.json["results"].keys() >= {"enters", "posts"}


def test_two_strategies_play_the_first_game_of_their_seed(play, oddsmith):
    seats = ("spies", "--strategy", "spy=random", "--strategy", "guards=best", "--seed", 3, "--json")
    answers = oddsmith("simulate", *seats, "--trials", 1).json["answers"]
    assert play("", *seats).json["results"]["posts"] == answers[-1]["simulated"]["table"][0]["value"]


def test_a_game_may_be_left(play):
    assert "unfinished" in play("quit", "spies").out


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_stops_a_long_run_with_the_results_so_far(tmp_path, workers):
    path = tmp_path / "old.csv"
    path.write_text("precious")
    command = [
        sys.executable,
        "-m",
        "oddsmith",
        "simulate",
        "craps",
        "--trials",
        "1e9",
        "--workers",
        workers,
        "--out",
        path,
    ]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A shell ignores it in background jobs.
    ) as run:
        try:
            while not (line := run.stderr.readline()).startswith("Simulating") or ": 0 of" in line:
                assert line
            os.killpg(run.pid, signal.SIGINT)
            out, err = run.communicate(timeout=60)
        finally:
            run.kill()
    assert (run.returncode, "P(win)" in out, "Traceback" in err) == (130, True, False)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("precious", [path])
