"""Clinical notes as a Neo4j graph. The public functions are listed in `__init__.pyi`."""

import lazy_loader

# Each is imported on first use, so that the command line starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
