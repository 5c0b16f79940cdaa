"""How a result shows itself from Python. Importing this registers the generic functions of `_display`.

Each imports its renderer when it is first called, so that `import oddsmith` stays quick.
"""

import io
from pathlib import Path

import oddsmith._display as _display
from oddsmith._class.comparison import Comparison
from oddsmith._rules.game import Game
from oddsmith._study.answers import About, Sweep


@_display.as_text.register(About)
def as_text(result: About) -> str:
    """Any result, as the command line prints it."""
    from oddsmith._show.tables import put
    from oddsmith._show.terminal import laid_out

    file = io.StringIO()
    put(file, *laid_out(result))
    return file.getvalue().rstrip()


@_display.as_html.register(About)
def as_html(result: About) -> str:
    """Any result, for a notebook."""
    from oddsmith._show import notebook

    return notebook.as_html(result)


@_display.as_html.register(Game)
def game_as_html(game: Game) -> str:
    """A game's rules, and a picture of how it starts."""
    from oddsmith._show.notebook import game_card

    return game_card(game)


@_display.save.register(Sweep)
@_display.save.register(Comparison)
def save(result: Sweep | Comparison, path: Path) -> None:
    """A sweep as a table or a chart, or a comparison as a chart."""
    from oddsmith._show.charts import save_chart
    from oddsmith._show.comparisons import comparison_chart
    from oddsmith._show.sweeps import save_sweep

    if isinstance(result, Sweep):
        save_sweep(result, path)
    else:
        save_chart(comparison_chart(result), path)
