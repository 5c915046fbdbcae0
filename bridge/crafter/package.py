"""The optional `crafter` package. Importing this module imports it, so do that only on use."""

from __future__ import annotations

from analyzer.errors import PsnError

try:
    from crafter import Env, constants, objects
    from PIL import Image
except ModuleNotFoundError as error:
    raise PsnError(
        f"Crafter needs the module '{error.name}', which is not installed: "
        "pip install 'psn-tools[crafter]'"
    ) from error

__all__ = ["Env", "Image", "constants", "objects"]
