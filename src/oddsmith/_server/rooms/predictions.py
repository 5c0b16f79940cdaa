"""Predictions, which a teacher can ask for in any room and then reveal as a dot plot.

They are game 0 of the room's moves. A step is `ask` or `percent` with a question, `reveal` or `away`, and a prediction
is a choice about the step after the question. Rooms store these, so their meaning must never change.
"""

from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from oddsmith._class.predictions import plot_of, read_prediction
from oddsmith._errors import OddsmithError
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.kinds import KINDS
from oddsmith._server.rooms.moves import Choice, Place
from oddsmith._server.rooms.store import Pupil, Room
from oddsmith._show.prediction_charts import predictions_chart
from oddsmith._values import Number, harmless, tidy
from oddsmith._web.visits import Visit
from oddsmith._words import rooms as words

_GAME, _LONGEST_QUESTION = 0, 200
_ASK, _PERCENT, _REVEAL, _AWAY = "ask", "percent", "reveal", "away"


class Asking(NamedTuple):
    """A question that is on show. Its predictions were made at the `place`."""

    question: str
    is_percent: bool
    place: Place
    is_revealed: bool


def steps_of(hub: Hub, room: Room) -> list[str]:
    """A file from an older Oddsmith has no table of steps until it is first changed."""
    has_steps = hub.store.database.rows("SELECT 1 FROM sqlite_master WHERE name = 'steps'")
    return hub.moves.steps(room, _GAME) if has_steps else []


def _asking(steps: list[str]) -> Asking | None:
    if not steps or steps[-1] == _AWAY:
        return None
    is_revealed = steps[-1] == _REVEAL
    place = Place(_GAME, len(steps) - 1 if is_revealed else len(steps))
    kind, _, question = steps[place.steps - 1].partition(" ")
    return Asking(question, kind == _PERCENT, place, is_revealed)


async def _usual_question(hub: Hub, room: Room) -> str:
    """The step that asks what the room is about. For a mystery it says nothing that is hidden."""
    if room.calling:
        return f"{_ASK} {words.PREDICT_CALLS}"
    if room.mystery:
        return f"{_PERCENT} {words.PREDICT_THE_COMMONEST}"
    if room.mode and (question_for := KINDS[room.mode].prediction):
        return f"{_ASK} {question_for(room)}"
    quantity = (await hub.facts(room)).expected.quantity
    return f"{_ASK if quantity.is_mean else _PERCENT} {quantity.words}"


async def control(hub: Hub, room: Room, visit: Visit) -> None:
    """`predictions` holds what to do and how many steps its page had seen, as in `reveal 1`."""
    action, _, seen = visit.get("predictions").partition(" ")
    steps = steps_of(hub, room)
    if seen != str(len(steps)):
        return
    asking, question = _asking(steps), harmless(" ".join(visit.get("question").split()))
    if len(question) > _LONGEST_QUESTION:
        raise OddsmithError(f"A question can have up to {_LONGEST_QUESTION} characters.")
    if action == _ASK and question:
        step = f"{_PERCENT if visit.get('percent') else _ASK} {question}"
    elif action == _ASK:
        step = await _usual_question(hub, room)
    elif asking and (action == _AWAY or (action == _REVEAL and not asking.is_revealed)):
        step = action
    else:
        return
    with hub.store.changing(None):  # This brings an older file up to date.
        hub.moves.take(room, Place(_GAME, len(steps)), [step])


def predict(hub: Hub, room: Room, pupil: Pupil, visit: Visit) -> None:
    """A pupil may change their prediction until it is revealed, even while the room is paused."""
    asking = _asking(steps_of(hub, room))
    if asking and not asking.is_revealed and visit.get("at") == str(asking.place.steps):
        number = read_prediction(visit.get("value"), is_percent=asking.is_percent)
        hub.moves.choose(room, asking.place, pupil.number, Choice(str(number), visit.whole("times", 1, 10**6)))


def _number(choice: Choice) -> Number:
    return tidy(Fraction(choice.text))


def card(hub: Hub, room: Room, visit: Visit, pupil: Pupil | None = None) -> Markup:
    """What a pupil's page, or else the projector, shows. Until they are revealed it has nobody else's predictions."""
    steps = steps_of(hub, room)
    if (asking := _asking(steps)) is None:
        return Markup()
    made = hub.moves.choices(room, asking.place)
    mine = made.get(pupil.number) if pupil else None
    own = _number(mine) if mine else None
    values: dict[str, object] = {"room": room, "pupil": pupil, "asking": asking, "seen": len(steps)}
    values |= {"made": len(made), "own": own, "times": mine.times if mine else 0}
    if asking.is_revealed and made:
        plot, title = plot_of(list(map(_number, made.values()))), "Percent" if asking.is_percent else "Prediction"
        values |= {"plot": plot, "chart": predictions_chart(plot, title, own)}
    return Markup(visit.render("rooms/predictions.html", **values))
