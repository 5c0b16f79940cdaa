"""4 x 4 Row Call as an OpenSpiel game, written the way that OpenSpiel's own Python games are."""

import pyspiel

_TYPE = pyspiel.GameType(
    short_name="row_call",
    long_name="Row Call",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
_INFO = pyspiel.GameInfo(16, 0, 2, min_utility=-170, max_utility=170, utility_sum=0, max_game_length=16)


class RowCall(pyspiel.Game):
    def __init__(self, board: tuple[tuple[int, ...], ...]) -> None:
        super().__init__(_TYPE, _INFO, {})
        self.board = board

    def new_initial_state(self) -> "State":
        return State(self)


class State(pyspiel.State):
    """Cloning copies every attribute, so the board stays in the game and the cells taken are bits."""

    def __init__(self, game: RowCall) -> None:
        super().__init__(game)
        self.taken, self.margin, self.moves = 0, 0, (12, 13, 14, 15)

    def current_player(self) -> int:
        return self.taken.bit_count() % 2 if self.moves else pyspiel.PlayerId.TERMINAL

    def _legal_actions(self, _: int) -> tuple[int, ...]:
        return self.moves

    def _apply_action(self, cell: int) -> None:
        self.margin += (1, -1)[self.current_player()] * self.get_game().board[cell // 4][cell % 4]
        self.taken |= 1 << cell
        moves = []
        for down, across in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            row, column = divmod(cell, 4)
            while 0 <= (row := row + down) < 4 and 0 <= (column := column + across) < 4:
                if self.taken >> row * 4 + column & 1:
                    break
                moves.append(row * 4 + column)
        self.moves = tuple(sorted(moves))

    def is_terminal(self) -> bool:
        return not self.moves

    def returns(self) -> list[int]:
        margin = self.margin + (-10, 10)[self.taken.bit_count() % 2]
        return [margin, -margin]
