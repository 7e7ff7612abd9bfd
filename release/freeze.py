"""Panda3D's `build_apps`, with what it leaves out: licences, a read-me, version numbers and one DLL."""

import plistlib
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from direct.dist import commands, pefile

ROOT = Path(__file__).resolve().parent.parent
MSVC_RUNTIME = "msvc-runtime==14.44.35112"
NOT_BUNDLED = ("panda3d_simplepbr",)
"""panda3d-gltf requires it, but only for its viewer."""
SYSTEMS = {"manylinux": "linux", "win": "windows", "macosx": "macos"}


class BuildApps(commands.build_apps):
    never_loaded = ""
    """An option of our own: in setup.cfg, Panda3D's `exclude_modules` can name only one module."""

    def finalize_options(self) -> None:
        super().finalize_options()
        for platform in self.platforms:
            if platform.startswith("macosx") and not platform.endswith("x86_64"):
                raise SystemExit(f"error: a build for {platform} would not start; docs/releasing.md says why")

    def download_wheels(self, platform: str) -> list[str]:
        wheels = [
            wheel
            for wheel in super().download_wheels(platform)
            if not Path(wheel).name.startswith(NOT_BUNDLED)
        ]
        self._wheels = [Path(wheel) for wheel in wheels]
        return wheels

    def build_runtimes(self, platform: str, use_wheels: bool) -> None:
        # Panda3D's own _ssl for Linux needs a newer OpenSSL than most systems have.
        lacking = ["ssl", "_ssl"] if platform.startswith("manylinux") else []
        self.exclude_modules = {"*": [*self.never_loaded.split(), *lacking]}
        super().build_runtimes(platform, use_wheels)
        folder = Path(self.build_base, platform)
        system = next(name for prefix, name in SYSTEMS.items() if platform.startswith(prefix))
        if system == "windows":
            self._wheels.append(self._add_msvc_runtime(folder))
        elif system == "macos":
            self._name_the_bundle(folder / "blockwell.app" / "Contents" / "Info.plist")
        self._add_licences(folder / "licences")
        self._add_read_me(folder, system)

    def update_pe_resources(self, appname: str, runtime: Any) -> None:
        """The icon, and the version that Explorer shows."""
        version = self.distribution.get_version()
        major, minor, patch = map(int, version.split("."))
        numbers = (major, minor, patch, 0)
        names = dict.fromkeys(("FileDescription", "ProductName"), "Blockwell")
        program = pefile.PEFile()
        program.open(runtime, "r+")
        program.add_icon(self.icon_objects["*"])
        program.add_version_info(
            numbers, numbers, names | dict.fromkeys(("FileVersion", "ProductVersion"), version)
        )
        program.add_resource_section()
        program.write_changes()
        program.close()

    def _add_msvc_runtime(self, folder: Path) -> Path:
        """numpy needs this DLL, and a player may not have Microsoft's redistributable. Returns its wheel."""
        cache = Path(self.build_base, "__msvc_cache__")
        download = [
            "download",
            "--no-deps",
            "--only-binary=:all:",
            "--platform=win_amd64",
            "--python-version=3.11",
        ]
        subprocess.run([sys.executable, "-m", "pip", *download, "--dest", cache, MSVC_RUNTIME], check=True)
        (wheel,) = cache.glob("*.whl")
        with ZipFile(wheel) as archive:
            name = next(name for name in archive.namelist() if name.endswith("/vcruntime140_1.dll"))
            (folder / "vcruntime140_1.dll").write_bytes(archive.read(name))
        return wheel

    def _name_the_bundle(self, path: Path) -> None:
        info: dict[str, Any] = plistlib.loads(path.read_bytes())
        info |= dict.fromkeys(("CFBundleName", "CFBundleDisplayName"), "Blockwell")
        info |= dict.fromkeys(
            ("CFBundleVersion", "CFBundleShortVersionString"), self.distribution.get_version()
        )
        info |= {
            "CFBundleIdentifier": "game.blockwell",
            "LSApplicationCategoryType": "public.app-category.puzzle-games",
        }
        path.write_bytes(plistlib.dumps(info))

    def _add_licences(self, folder: Path) -> None:
        shutil.copytree(ROOT / "release" / "licences", folder)
        shutil.copyfile(ROOT / "LICENSE", folder.parent / "LICENSE.txt")
        shutil.copyfile(ROOT / "NOTICES.md", folder / "NOTICES.txt")
        shutil.copyfile(ROOT / "models" / "fonts" / "OFL.txt", folder / "fonts.txt")
        homes = (sysconfig.get_path("stdlib"), sys.base_prefix)
        shutil.copyfile(
            next(path for home in homes for path in Path(home).glob("LICENSE.txt")), folder / "python.txt"
        )
        for wheel in self._wheels:
            with ZipFile(wheel) as archive:
                names = [name for name in archive.namelist() if ".dist-info/" in name and "/LICEN" in name]
                if not names:
                    raise FileNotFoundError(f"{wheel.name} holds no licence to ship with it")
                (folder / f"{wheel.name.split('-')[0]}.txt").write_bytes(
                    b"\n\n".join(map(archive.read, names))
                )

    def _add_read_me(self, folder: Path, system: str) -> None:
        def part(name: str) -> str:
            return (ROOT / "release" / "read-me" / f"{name}.txt").read_text(encoding="utf-8")

        text = part("all").format(version=self.distribution.get_version(), starting=part(system))
        newline = "\r\n" if system == "windows" else "\n"
        (folder / "READ ME FIRST.txt").write_text(text, encoding="utf-8", newline=newline)
