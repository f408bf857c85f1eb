import importlib
import pkgutil

import typer

app = typer.Typer(name="analyze", help="analyze")
for _found in pkgutil.iter_modules(__path__):
    app.add_typer(importlib.import_module(f"{__name__}.{_found.name}").app)
