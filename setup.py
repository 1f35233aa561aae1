"""What catkin must be told in code. The rest of the metadata is in pyproject.toml."""

from pathlib import Path
from xml.etree import ElementTree

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

PACKAGE = Path("src/baxter_poker")


class BuildWithDefaultTable(build_py):
    """Carries the table files, which ROS users expect in config/, into the package's data."""

    def run(self):
        super().run()
        data = Path(self.build_lib, PACKAGE.name, "data")
        self.mkpath(str(data))
        for table in Path("config").glob("table*.yaml"):
            self.copy_file(str(table), str(data / table.name))


def data_files():
    # Listed one by one, because the setuptools of ROS Noetic has no recursive patterns.
    files = (path for path in (PACKAGE / "data").rglob("*") if path.is_file())
    return ["py.typed", *(str(path.relative_to(PACKAGE)) for path in files)]


setup(
    name=PACKAGE.name,
    version=ElementTree.parse("package.xml").findtext("version"),
    package_dir={"": "src"},
    packages=find_packages("src"),
    package_data={PACKAGE.name: data_files()},
    cmdclass={"build_py": BuildWithDefaultTable},
)
