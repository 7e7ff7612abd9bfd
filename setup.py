import sys
from importlib.util import find_spec
from pathlib import Path

from setuptools import find_packages, setup

commands = {}
if find_spec("direct"):  # pip builds a wheel without Panda3D, and needs no build_apps
    sys.path.insert(0, str(Path(__file__).parent))
    from release.freeze import BuildApps

    commands["build_apps"] = BuildApps

setup(
    packages=[*find_packages(include=["blockwell*"]), "blockwell.models", "blockwell.config"],
    cmdclass=commands,
)
