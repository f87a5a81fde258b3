"""Where the recipe reads and writes."""

import os
from pathlib import Path

RECIPES = Path(__file__).resolve().parent.parent
SPLITS = RECIPES / "splits"
SCORES = RECIPES / "scores"
WRITTEN = RECIPES / "written"
DEFAULT_MODEL = RECIPES.parent / "models" / "default.safetensors"


def data() -> Path:
    """The folder of corpora."""
    if "SEEMLY_DATA" not in os.environ:
        raise SystemExit("SEEMLY_DATA is not set: point it at the folder of corpora (see recipes/README.md)")
    return Path(os.environ["SEEMLY_DATA"])


def program() -> Path:
    return Path(os.environ.get("SEEMLY", RECIPES.parent / "build" / "release" / "seemly"))


def work() -> Path:
    """The folder for checkpoints and generated files, none of which is committed."""
    folder = Path(os.environ.get("SEEMLY_WORK", RECIPES.parent / "build" / "recipe"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder
