"""Resident memory over many pages of different sizes, under -Xmx256m, on Linux. Other flags go to `oarlock ocr`."""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

import pages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--pages", type=int, default=1000)
    arguments, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        # Few lines make it quick; memory follows from the sizes of pages and lines.
        pages.write(Path(folder), arguments.pages, spacing=10)
        command = [str(pages.OARLOCK), "ocr", folder, "--json", *flags]
        environment = {**os.environ, "OARLOCK_JAVA_OPTS": "-Xmx256m"}
        # The launcher's scripts exec the JVM, so the process is the one to watch.
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            for done, _ in enumerate(process.stdout or [], 1):
                if done % max(1, arguments.pages // 10) == 0 or done == arguments.pages - 1:
                    status = dict(re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{process.pid}/status").read_text()))
                    now, most = (int(status.get(key, 0)) * 1024 / 1e6 for key in ("VmRSS", "VmHWM"))
                    print(f"after {done} pages: {now:.0f} MB resident, at most {most:.0f} MB", flush=True)
    raise SystemExit(process.returncode)


if __name__ == "__main__":
    main()
