"""Pin a Neo4j release's jars: `python scripts/pin_neo4j.py 5.26.30`. Needs Maven."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

LOCK = Path(__file__).parents[1] / "kb/data/neo4j/jars.lock"
_POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>yunhan</groupId><artifactId>pins</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{}</version>
</dependency></dependencies></project>"""


def main(version: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "pom.xml").write_text(_POM.format(version), "utf-8")
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"
        options = [f"-Dmaven.repo.local={folder}", "-DincludeScope=runtime", "-Dmdep.outputFile=cp"]
        subprocess.run(["mvn", "-q", "-B", "-C", goal, *options], cwd=folder, check=True)
        lines = [
            f"{hashlib.sha256(jar.read_bytes()).hexdigest()} {jar.stat().st_size}"
            f" {jar.relative_to(folder).as_posix()}\n"
            for jar in sorted(map(Path, (folder / "cp").read_text("utf-8").split(os.pathsep)))
        ]
    LOCK.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
