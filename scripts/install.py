"""Makes .venv in the checkout and installs Oddtable into it: `python scripts/install.py [EXTRA]`.

It does nothing when the requirements are as they were last time.
"""

import os
import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def run(*command: object) -> None:
    if subprocess.run(list(map(str, command)), stdout=sys.stderr).returncode:
        sys.exit("Oddtable could not be installed. Check that this computer is online, then try again.")


def has_pip() -> bool:
    """Not so if making .venv was cut short, or if the Python that it was made from has gone."""
    return PYTHON.exists() and any(PYTHON.parent.glob("pip*"))


def install(extra: str = "") -> None:
    stamp = VENV / f"installed-{extra or 'base'}"
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = str(zlib.crc32(requirements + bytes(ROOT)))
    if has_pip() and stamp.exists() and stamp.read_bytes() == wanted.encode():
        return
    print(f"Installing what Oddtable needs into {VENV}", file=sys.stderr)
    if not has_pip():
        # `uv run` sets UV. The Python that it found may be unable to make an environment by itself.
        uv = os.environ.get("UV")
        with_uv = uv, "venv", "--quiet", "--seed", "--python", sys.executable
        run(*(with_uv if uv else (sys.executable, "-m", "venv")), "--clear", VENV)
    pip = PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    run(*pip, "--constraint", ROOT / "constraints.txt", "--editable", f"{ROOT}[{extra}]" if extra else ROOT)
    run(PYTHON, "-m", "compileall", "-q", ROOT / "src")
    stamp.write_bytes(wanted.encode())


if __name__ == "__main__":
    install(*sys.argv[1:])
