import os
import sys

if getattr(sys, "frozen", False) and sys.platform == "linux":
    # Frozen Python cannot open accented paths in the C locale, nor find its libraries through a link.
    lacks_utf8 = sys.getfilesystemencoding() == "ascii" and os.environ.get("LC_ALL") != "C.UTF-8"
    if lacks_utf8 or os.path.islink(sys.executable):  # noqa: PTH114
        program = os.path.realpath(sys.executable)
        os.execve(program, [program, *sys.argv[1:]], {**os.environ, "LC_ALL": "C.UTF-8"})

if __name__ == "__main__":
    from blockwell.cli import main

    sys.exit(main())
