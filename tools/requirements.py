"""Prints the package's requirements, with those of the named extras, one to a line.

pip can install these only along with the package, and a second copy would hide catkin's.
"""

import sys
from pathlib import Path

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
requirements = project["dependencies"]
for name in sys.argv[1:]:
    if name not in extras:
        print(f"run: unknown extra {name!r}; choose from {', '.join(extras)}", file=sys.stderr)
        sys.exit(2)
    requirements += extras[name]
print(*requirements, sep="\n")
