"""Running a recipe by name."""

import importlib
import pkgutil

from styleseam.errors import InputError, UsageError
from styleseam.extras import needs_extra
from styleseam.models.folder import check_replaceable
from styleseam.training import recipes
from styleseam.training.request import TrainRequest


def recipe_names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(recipes.__path__))


def run_recipe(request: TrainRequest) -> None:
    if request.recipe not in recipe_names():
        raise UsageError(
            "unknown-recipe", f"{request.recipe}: no such recipe; there are {', '.join(recipe_names())}"
        )
    if not request.data.is_dir():
        raise InputError("missing", f"{request.data}: no such folder")
    check_replaceable(request.output)
    extra = "stylometry" if request.recipe == "stylometry" else "train"
    with needs_extra(extra, f"the {request.recipe} recipe"):
        importlib.import_module(f"{recipes.__name__}.{request.recipe.replace('-', '_')}").train(request)
