"""Makes the release files in dist/ from the last commit. Run it as `./dev dist`.

Everything is built from the source archive, which shows that the archive is complete.
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"

# Debian's statement of the terms of the C runtime that pygml.exe links statically.
MINGW_LICENCE = "/usr/share/doc/mingw-w64-common/copyright"


@dataclass
class System:
    name: str
    archive_format: str
    meson_options: list[str] = field(default_factory=list)
    wheel_platform: str | None = None


def systems(source: Path) -> list[System]:
    cross = [f"--cross-file={source}/packaging/windows.ini", f"-Druntime_licence={MINGW_LICENCE}"]
    return [
        System(f"{platform.system().lower()}-{platform.machine()}", "gztar"),
        System("windows-x86_64", "zip", cross, "win_amd64"),
    ]


def run(*command: str | Path) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(done.stdout.decode(errors="replace"))


def put_on_path(folder: Path) -> None:
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def build(source: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "build", "--no-isolation", "--skip-dependency-check"]
    run(*command, f"--outdir={DIST}", *arguments, source)


def package(source: Path, system: System, work: Path) -> None:
    """Makes the system's wheel, then its archive from the same build."""
    folder = work / f"build-{system.name}"
    settings = [f"-Csetup-args={option}" for option in ["-Dc_link_args=-s", *system.meson_options]]
    build(source, "--wheel", f"-Cbuild-dir={folder}", *settings)
    if system.wheel_platform:
        # meson-python does not know another system's program for one, and calls the wheel portable.
        (wheel,) = DIST.glob("*-any.whl")
        run("wheel", "tags", "--remove", f"--platform-tag={system.wheel_platform}", wheel)

    name = f"pygml-{source.name.split('-')[-1]}-{system.name}"
    run("meson", "configure", folder, "--prefix=/")
    run("meson", "install", "-C", folder, "--tags=runtime,doc,man", f"--destdir={work / name}")
    shutil.make_archive(str(DIST / name), system.archive_format, work, name)
    # The native build comes first, and the cross build runs its pygml.
    put_on_path(work / name / "bin")


def main() -> None:
    put_on_path(Path(sys.executable).parent)  # for the pinned meson and wheel
    shutil.rmtree(DIST, ignore_errors=True)
    build(ROOT, "--sdist")
    (archive,) = DIST.iterdir()
    with tempfile.TemporaryDirectory() as work:
        shutil.unpack_archive(archive, work)
        (source,) = Path(work).iterdir()
        for system in systems(source):
            print(f"building for {system.name}", flush=True)
            package(source, system, Path(work))
    for path in sorted(DIST.iterdir()):
        print(f"{path.stat().st_size / 1e6:5.1f} MB  {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
