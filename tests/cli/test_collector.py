"""Only a process that is Oddsmith's own has the pace of its garbage collector changed."""

import subprocess
import sys

PROGRAM = """
import gc, sys
before = gc.get_threshold(), gc.get_freeze_count()
from oddsmith._cli.main import main
main(["ask", "craps", "--trials", "0"])
assert (gc.get_threshold(), gc.get_freeze_count()) == before
sys.argv[1:] = ["ask", "logged.py", "--trials", "0"]
main()
assert gc.get_threshold()[0] > before[0][0] and gc.get_freeze_count() > before[1]
"""
LOGGED = """
from oddsmith import End, Game
log = open("log.txt", "w")
log.write("Never closed")

class Coin(Game):
    def turn(self, state, table):
        return End(heads=table.flip())
"""


def test_a_program_keeps_its_pace_and_the_command_still_writes_a_games_open_file(tmp_path):
    (tmp_path / "logged.py").write_text(LOGGED)
    subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "log.txt").read_text() == "Never closed"
