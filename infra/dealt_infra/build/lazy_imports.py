"""Packages that import each of their exports on first use, and not all of them at the start.

Importing anything from Powertools' event handler loads the resolvers and the event classes of
some thirty AWS services, and asyncio. Every cold start would wait for them.
"""

import ast
from pathlib import Path

from dealt_infra.build.tools import BuildError

PACKAGES = ("aws_lambda_powertools/event_handler", "aws_lambda_powertools/utilities/data_classes")

_INIT = """\
from importlib import import_module

_HOMES = {homes!r}
__all__ = list(_HOMES)


def __getattr__(name):
    if name not in _HOMES:
        raise AttributeError(f"module {{__name__!r}} has no attribute {{name!r}}")
    return getattr(import_module(_HOMES[name], __name__), name)
"""


def defer(libraries: Path) -> None:
    for package in PACKAGES:
        init = libraries / package / "__init__.py"
        init.write_text(_INIT.format(homes=_exports(init)), encoding="utf-8")


def _exports(init: Path) -> dict[str, str]:
    """The module of each name. A file that does more than gather names is refused."""
    homes: dict[str, str] = {}
    for statement in ast.parse(init.read_bytes()).body:
        match statement:
            case ast.ImportFrom(module=str(module), level=level, names=names) if not any(
                name.asname for name in names
            ):
                homes |= {name.name: "." * level + module for name in names}
            case ast.Expr(value=ast.Constant()) | ast.Assign(targets=[ast.Name(id="__all__")]):
                pass
            case _:
                raise BuildError(f"{init} runs code of its own, so its imports cannot be deferred.")
    return homes
