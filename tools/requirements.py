"""Prints the package's requirements, with those of the named extras, one to a line.

With `--lowest` first, each is pinned to its lower bound, for pip's `--constraint`.

pip can install these only along with the package, and a second copy would hide catkin's.
"""

import re
import sys
from pathlib import Path

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
requirements = project["dependencies"]
lowest = sys.argv[1:2] == ["--lowest"]
for name in sys.argv[1 + lowest :]:
    if name not in extras:
        print(f"run: unknown extra {name!r}; choose from {', '.join(extras)}", file=sys.stderr)
        sys.exit(2)
    requirements += extras[name]
if lowest:
    requirements = [re.sub(r"^([\w-]+)>=([\d.]+)[^;]*", r"\1==\2", line) for line in requirements]
print(*requirements, sep="\n")
