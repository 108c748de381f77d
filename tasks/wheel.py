"""The hook through which a wheel comes to carry the offline file, for `squarely app`."""

import os
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class OfflineFileHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        # Hatchling loads this file by its path, so its neighbours are not yet importable.
        sys.path.insert(0, self.root)
        from tasks import commands, site

        output = commands.CACHE / "wheel"
        site.build(output, base_url=os.environ.get("SQUARELY_BASE_URL", ""))
        build_data["force_include"][str(output / "squarely.html")] = "squarely/squarely.html"
