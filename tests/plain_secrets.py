"""Rule sheets with secrets, solved as one whole game tree by SciPy, with no turns and no states. And random ones."""

from collections import defaultdict
from random import Random

from plain_sheets import PlainGame, _Needs, _Scripted
from scipy.optimize import linprog

from oddsmith._rulesheets import syntax
from oddsmith._rulesheets.results import goal_of


class WatchedGame(PlainGame):
    """Notes down all that each player sees."""

    def play(self, dealer):
        self.seen = dict.fromkeys(self.sheet.players, ())
        return super().play(dealer)

    def step(self, step):
        super().step(step)
        if isinstance(step, syntax.Show):
            self._note(step.names, [step.player] if step.player else self.seen)
        elif isinstance(step, syntax.Roll | syntax.Draw | syntax.Choose):
            self._note([step.name], filter(None, [step.player]) if step.is_secret else self.seen)

    def _note(self, names, players):
        for player in list(players):
            self.seen[player] += tuple((name, self.values[name]) for name in names)


def plain_value(sheet):
    """The goal's mean under best play by both sides, from the sequence form's linear program."""
    game, (goal, is_high) = WatchedGame(sheet), goal_of(sheet)
    payoffs = defaultdict(float)
    situations = {player: {} for player in sheet.players}
    """For each thing that a player may know, their last move before it and their moves there."""

    def follow(script, chance, last_moves):
        try:
            score = game.play(_Scripted(script))[goal]
        except _Needs as needs:
            weights, player = needs.args
        else:
            payoffs[tuple(last_moves.values())] += chance * float(score if is_high else -score)
            return
        if player is None:
            for item, weight in weights.items():
                follow((*script, item), chance * weight / sum(weights.values()), last_moves)
            return
        known = game.seen[player], tuple(weights)
        situations[player][known] = last_moves[player], [(known, move) for move in weights]
        for move in weights:
            follow((*script, move), chance, last_moves | {player: (known, move)})

    follow((), 1.0, dict.fromkeys(sheet.players, ()))
    (mine, my_moves), (theirs, their_moves) = map(_constraints, situations.values())
    result = linprog(
        [0] * len(my_moves) + [-1] + [0] * (len(theirs) - 1),
        A_ub=[
            [-payoffs.get((move, reply), 0) for move in my_moves] + [row.get(reply, 0) for row in theirs]
            for reply in their_moves
        ],
        b_ub=[0] * len(their_moves),
        A_eq=[[row.get(move, 0) for move in my_moves] + [0] * len(theirs) for row in mine],
        b_eq=[1] + [0] * (len(mine) - 1),
        bounds=[(0, None)] * len(my_moves) + [(None, None)] * len(theirs),
    )
    return -result.fun if is_high else result.fun


def _constraints(situations):
    """The chances of the moves in a situation add up to that of the move which led there."""
    rows = [{(): 1}, *({before: -1} | dict.fromkeys(moves, 1) for before, moves in situations.values())]
    return rows, [(), *(move for _, moves in situations.values() for move in moves)]


def random_secret_sheet(seed):
    """A small game for two. Some keep a secret for too long, and are refused."""
    random = Random(seed)
    names, secrets = [], []

    def one_of(*options):
        return random.choice(options)

    def call():
        name, who = f"n{len(names)}", one_of("Ann", "Bob")
        is_secret = random.random() < 0.7
        how = f"{who} secretly" if is_secret else who
        steps = [f"{how} chooses from 1, 2"] * 3
        steps += [f"{how} draws from pack", f"{how} rolls two", "Secretly draw from pack"] if is_secret else []
        names.append(name)
        secrets.extend([name] * is_secret)
        return f"{one_of(*steps, *[] if is_secret else ['Draw from pack'])} as {name}"

    def test():
        return f"{one_of(*names)} {one_of('is', 'is not', '>')} {one_of(*names, 1, 1, 'gain')}"

    def score():
        return f"{one_of('Add {} to', 'Subtract {} from').format(one_of(*names, 1, 3))} gain"

    def show():
        return f"Show {one_of(*secrets)}{one_of('', '', ' to Ann', ' to Bob')}" if secrets else score()

    def guarded():
        return f"If {test()}: {one_of(score, score, score, show, lambda: 'End')()}"

    is_repeated = random.random() < 0.4
    lines = [call(), call(), one_of(guarded, score, show)()]
    if not is_repeated:
        lines += [one_of(call, lambda: f"If {test()}: {call()}")(), one_of(guarded, show)(), call()]
    lines += [f"If {test()}: {score()}", f"Otherwise: {score()}", guarded()]
    if is_repeated:
        lines = ["Repeat 2 times:", *(f"    {line}" for line in [*lines, *one_of([], ["Refill pack"])])]
    heads = ["Bag pack: 1 (2), 2 (2)", "Die two: 1, 2", "Players: ann, bob", "Results: gain"]
    return "\n".join([*heads, f"Goal: {one_of('high', 'low')} gain", *lines]) + "\n"
