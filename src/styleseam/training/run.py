"""Running a recipe by name."""

import importlib
import pkgutil
from contextlib import AbstractContextManager
from types import ModuleType

from styleseam.errors import InputError, UsageError
from styleseam.extras import needs_extra
from styleseam.models.folder import check_replaceable
from styleseam.training import recipes
from styleseam.training.request import TrainRequest


def recipe_names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(recipes.__path__))


def load_recipe(name: str) -> ModuleType:
    if name not in recipe_names():
        raise UsageError("unknown-recipe", f"{name}: no such recipe; there are {', '.join(recipe_names())}")
    with _its_extra(name):
        return importlib.import_module(f"{recipes.__name__}.{name.replace('-', '_')}")


def run_recipe(request: TrainRequest) -> None:
    recipe = load_recipe(request.recipe)
    if not request.data.is_dir():
        raise InputError("missing", f"{request.data}: no such folder")
    check_replaceable(request.output)
    with _its_extra(request.recipe):
        recipe.train(request)


def _its_extra(recipe: str) -> AbstractContextManager[None]:
    return needs_extra("stylometry" if recipe == "stylometry" else "train", f"the {recipe} recipe")
