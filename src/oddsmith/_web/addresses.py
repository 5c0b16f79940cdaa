"""Which page is at which address."""

from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

from oddsmith._sheets.rows import MEGABYTES
from oddsmith._web.lab import Lab
from oddsmith._web.visits import Page, Reply, Visit


@dataclass(frozen=True)
class Named:
    """A function in a module of `pages`, which is imported when it is first asked for.

    In a browser, importing every page would hold up the first one by a second or more.
    """

    module: str
    function: str

    def load(self) -> Page:
        page: Page = getattr(import_module(f"oddsmith._web.pages.{self.module}"), self.function)
        return page

    def __call__(self, lab: Lab, visit: Visit) -> Reply:
        return self.load()(lab, visit)


PAGES: dict[str, Named] = {
    "/": Named("gallery", "gallery"),
    "/start": Named("gallery", "start"),
    "/pupils": Named("link_maker", "link_maker"),
    "/pupils/qr.{suffix}": Named("link_maker", "qr_code"),
    "/games/{game}/play": Named("play", "play"),
    "/games/{game}/review": Named("play", "review"),
    "/games/{game}/habits": Named("habits", "habits"),
    "/games/{game}/simulate": Named("simulate", "simulate"),
    "/games/{game}/simple": Named("simple", "simple"),
    "/games/{game}/samples": Named("samples", "samples"),
    "/games/{game}/trials.{suffix}": Named("simulate", "trials"),
    "/games/{game}/workbook.xlsx": Named("export", "workbook"),
    "/games/{game}/macro.mac": Named("export", "macro"),
    "/games/{game}/question": Named("question", "question"),
    "/games/{game}/theory": Named("theory", "theory"),
    "/games/{game}/chosen": Named("theory", "chosen"),
    "/games/{game}/answer": Named("theory", "answer"),
    "/games/{game}/working": Named("theory", "working"),
    "/games/{game}/strategy": Named("theory", "strategy"),
    "/games/{game}/best-moves": Named("theory", "moves_table"),
    "/games/{game}/witness": Named("witness", "witness"),
    "/games/{game}/position": Named("position", "position"),
    "/games/{game}/whatif": Named("what_if", "what_if"),
    "/games/{game}/mystery": Named("mystery", "mystery"),
    "/games/{game}/class": Named("class_results", "class_page"),
    "/games/{game}/lesson": Named("lesson", "lesson"),
    "/games/{game}/key": Named("lesson", "key"),
    "/games/{game}/worksheet": Named("worksheet", "page"),
    "/games/{game}/worksheet-answer": Named("worksheet", "answer"),
    "/games/{game}/worksheet-{kind}.{form}": Named("worksheet", "on_paper"),
    "/games/{game}/{kind}.{form}": Named("lesson", "on_paper"),  # Any other file of a game must come before this.
    "/build": Named("build", "build"),
    "/build/glance": Named("glance", "glance"),
    "/build/trial": Named("glance", "trial"),
    "/build/python": Named("python", "shown"),
    "/build/game.py": Named("python", "as_file"),
    "/calculator": Named("calculator", "calculator"),
    "/report": Named("report", "page"),
}


class Posted(NamedTuple):
    """A page that is posted to, and the most that it takes."""

    page: Named
    megabytes: int


UPLOADS = {
    "/pupils": Posted(Named("link_maker", "with_sheet"), 1),
    "/build": Posted(Named("build", "posted"), 1),
    "/calculator/run": Posted(Named("calculator", "run"), 1),
    "/calculator/listing": Posted(Named("calculator", "as_listing"), 1),
    "/games/{game}/{kind}.{form}": Posted(Named("lesson", "on_paper"), MEGABYTES),
    "/report/opened": Posted(Named("report", "opened"), 20),
    "/report/pieces": Posted(Named("report", "pieces"), 20),
    "/report/report.{form}": Posted(Named("report", "on_paper"), 20),
    "/games/{game}/worksheet": Posted(Named("worksheet", "page"), 1),
    "/worksheet": Posted(Named("worksheet", "opened"), 1),
    "/text": Posted(Named("files", "as_text"), 1),
    "/games/{game}/compared": Posted(Named("class_results", "compared"), MEGABYTES),
}


def load_every_page() -> None:
    """Import them all now, so that no visitor waits for it."""
    for page in (*PAGES.values(), *(each.page for each in UPLOADS.values())):
        page.load()
