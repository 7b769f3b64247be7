#!/usr/bin/env python3
"""Builds a release pack from clean, verifies it, and builds it again to show that it is reproducible.

Leaves game.animpack, findings.sarif and record.json in the output folder. The last two are kept when a step fails.
If there is a previous pack, changes.md says what has changed since.
"""

import argparse
import hashlib
import json
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timezone
from pathlib import Path
from typing import Any


class Nightly:
    def __init__(self, project: list[str], folder: Path, previous: Path | None) -> None:
        self.project = project
        self.pack = folder / "game.animpack"
        self.last_good = folder / "previous.animpack"
        self.previous = previous or self.last_good
        self.changes = folder / "changes.md"
        self.sarif = folder / "findings.sarif"
        self.record_file = folder / "record.json"
        self.record: dict[str, Any] = {
            "animc": subprocess.check_output(["animc", "--version"], text=True).strip(),
            "started": datetime.now(timezone.utc).isoformat(timespec="seconds"),
            "steps": [],
            "packs": {},
        }

    def step(self, name: str, arguments: list[str]) -> subprocess.CompletedProcess[bytes]:
        start = time.monotonic()
        result = subprocess.run(["animc", *arguments], stdout=subprocess.PIPE, check=False)
        seconds = round(time.monotonic() - start, 3)
        self.record["steps"].append({"name": name, "status": result.returncode, "seconds": seconds})
        return result

    def build(self, name: str, pack: Path, *options: str) -> bool:
        arguments = ["build", *self.project, "-o", str(pack), "--profile", "release", "--no-cache", *options]
        if self.step(name, arguments).returncode != 0:
            return False
        content = pack.read_bytes()
        self.record["packs"][name] = {"sha256": hashlib.sha256(content).hexdigest(), "bytes": len(content)}
        return True

    def first_failure(self) -> str | None:
        check = self.step("check", ["check", *self.project, "--format", "sarif"])
        self.sarif.write_bytes(check.stdout)
        # The build runs even after a failed check, because it prints the errors for people.
        if not self.build("build", self.pack):
            return "build"
        if check.returncode != 0:
            return "check"
        if self.step("verify", ["verify", str(self.pack)]).returncode != 0:
            return "verify"
        with tempfile.TemporaryDirectory() as elsewhere:
            if not self.build("rebuild", Path(elsewhere) / "again.animpack", "--jobs", "1"):
                return "rebuild"
        return None if self.record["packs"]["build"] == self.record["packs"]["rebuild"] else "compare"

    def list_changes(self) -> None:
        # Status 1 is usual here. An old pack that cannot be read gives no list, and is no fault of tonight's.
        listed = self.step("diff", ["diff", str(self.previous), str(self.pack), "--format", "markdown"]).stdout
        if listed:
            self.changes.write_bytes(listed)

    def run(self) -> int:
        self.pack.parent.mkdir(parents=True, exist_ok=True)
        if self.pack.exists():
            self.pack.replace(self.last_good)
        for file in (self.changes, self.sarif, self.record_file):
            file.unlink(missing_ok=True)
        failed = self.record["failed"] = self.first_failure()
        if not failed and self.previous.exists():
            self.list_changes()
        self.record_file.write_text(json.dumps(self.record, indent=2) + "\n")
        if failed:
            self.pack.unlink(missing_ok=True)
            print(f"nightly: the {failed} step failed", file=sys.stderr)
            return 1
        print(f"nightly: {self.pack} is sound and reproducible")
        return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", nargs="?", default="animc.yaml")
    parser.add_argument("--pack", help="which pack, if the manifest has several")
    parser.add_argument("--output", type=Path, default=Path("nightly"), help="the output folder (default: nightly)")
    parser.add_argument("--previous", type=Path, help="the pack to compare with (default: the folder's last good one)")
    arguments = parser.parse_args()
    project = [arguments.manifest, *(["--pack", arguments.pack] if arguments.pack else [])]
    return Nightly(project, arguments.output, arguments.previous).run()


if __name__ == "__main__":
    sys.exit(main())
