"""How predictable a person has been, over the games with secrets that they have played one after another."""

from dataclasses import replace

from oddsmith._errors import OddsmithError
from oddsmith._show.layouts.habits import habit_blocks
from oddsmith._study.match import Match
from oddsmith._views.habits import habits_of
from oddsmith._web.link_steps import read_steps
from oddsmith._web.pages.play import LinkedMatch, person_in
from oddsmith._web.report.origins import Findings, by_theory, only_words
from oddsmith._web.settings import Setting, game_part
from oddsmith._web.sittings import Sitting
from oddsmith._web.visits import Reply
from oddsmith._words.habits import TITLE


def _played(linked: LinkedMatch) -> list[tuple[Match, str]]:
    """Each finished game, with the role that the person had in it. The address's own game is the last."""
    sitting, person = Sitting.read(linked.setting, linked.seats), person_in(linked)
    played = []
    for seed, swapped, moves in sitting.past.games:
        match = Match.of(replace(linked.terms, seed=seed, earlier=()), read_steps(moves, seed))
        has_swapped = sitting.score is not None and swapped != sitting.is_swapped
        others = [player for player in linked.setting.engine.setup.players if player != person]
        played.append((match, others[0] if has_swapped else person))
    played.append((linked.match, person))
    if any(match.view.results is None for match, _ in played):
        raise OddsmithError("Finish the game first, and then see how predictable you were.")
    return played


@game_part
def habits(setting: Setting) -> Reply:
    """Where the teacher has hidden hints, it only counts what the person did."""
    linked, engine = LinkedMatch(setting), setting.engine
    found = habits_of(engine, _played(linked), with_best_play=setting.visit.access.hints)
    blocks = list(habit_blocks(found, is_chance=found.has_best_play and engine.is_yes_or_no(engine.goal())))
    findings = Findings(TITLE, only_words(blocks), by_theory(cost.each_round for cost in found.costs.values()))
    return setting.part(setting.visit.render("habits.html", blocks=blocks), findings, linked.link(), linked.seats)
