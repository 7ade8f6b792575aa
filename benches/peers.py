#!/usr/bin/env python3
"""Time Lasker beside specialised programs on the same work, and print a Markdown table.

The peers are the C programs in benches/c, ogsolve, cgt-py and igs. The last three have their own licences, so
they are installed from their registries when a row first needs them, and run as separate programs.
Needs cargo, a C compiler and GNU time. Exits with 1 if an answer differs or is missing.
"""

import argparse
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

BENCHES = Path(__file__).resolve().parent
TARGET = BENCHES.parent / "target"
OGSOLVE_VERSION = "0.0.7"
CGT_VERSION = "0.11.0"
LEAST_SIZE = 3

# The size of each workload. These are games whose shape Lasker recognises.
SHAPED = {
    "saliquant": 30_000,
    "fibonacci_nim": 1_200,
    "wythoff_outcomes": 30_000,
    "wythoff_grundy": 5_000,
    "three_heaps": 1_000,
    "squares_outcomes": 40_000_000,
    "squares_grundy": 1_000_000,
    "grundys_game": 100_000,
    "subtraction_sweep": 64,
}
# The window of subtraction_sweep.c holds no more.
LARGEST_SWEEP = 64

# Games of no special shape.
GENERAL = {
    "connect_four": 5,
    "clobber": 10,
    "scoring_nim": 50,
    "pursuit": 16,
    "runs": 13,
    "take_away": 9,
    "ladder_kayles": 62,
    "aliquot": 5_000_000,
}

# Suite: its rules, the folder of its C programs, and its workloads.
C_SUITES = {
    "shaped": ("workloads.game", "c", SHAPED),
    "general": ("general.game", "c/general", GENERAL),
    "respelled": ("respelled.game", "c/general", GENERAL),
}

# Code: the heap, its Grundy value, and ogsolve's fastest method for it.
OCTAL_GAMES = {
    "0.6": (2**20, 150, "rcs"),
    "0.007": (10**5, 565, "naive"),
    "0.16": (2**20, 2, "rcs"),
    "0.56": (2**20, 2, "rcs"),
    "0.127": (2**20, 2, "rc2s"),
    "0.106": (2**20, 7, "rc2"),
}

DOMINEERING = 'from cgt_py import Domineering; print(Domineering("|".join(["....."] * 5)).canonical_form)'

# Each is asked of every subtraction game {a, b, c} up to a size, on one thread and on two.
FAMILY_STATEMENTS = {
    "table": "table period(subtraction[{a, b, c}]).length",
    "claim": 'claim "Ferguson\'s pairing": all('
    "(subtraction[{a, b, c}](n) is P) == (grundy(subtraction[{a, b, c}](n + a)) == 1) for n in 0..200)",
}
FAMILY_SIZE = 64

HUGE_NIM = (10**6, 2 * 10**6, 3 * 10**6)

COLUMNS = ["row", "work", "peer", "peer s", "Lasker s", "ratio", "peer MB", "Lasker MB"]

Command = list[str | Path]


@dataclass(frozen=True)
class Run:
    output: str
    failure: str | None
    cpu: float
    wall: float
    megabytes: float


@dataclass(frozen=True)
class Contest:
    """One question, for Lasker and for a peer."""

    query: str
    peer: str
    install: Callable[[Path], Path]
    arguments: list[str]
    known_answer: str | None = None
    answer_pattern: str = "(.+)"
    rules: Path | None = None


@dataclass(frozen=True)
class Row:
    cells: list[str]
    faults: list[str]


def prepare(*command: str | Path, native: bool = False) -> None:
    """Run a step of an installation, keeping its output away from the table."""
    flags = {"RUSTFLAGS": "-C target-cpu=native"} if native else {}
    subprocess.run(["nice", *command], check=True, stdout=sys.stderr, env=os.environ | flags)


def build_lasker() -> Path:
    manifest = BENCHES.parent / "Cargo.toml"
    prepare("cargo", "build", "--release", "--locked", "--manifest-path", manifest, "--target-dir", TARGET)
    return TARGET / "release/lasker"


@cache
def install_c(source: Path, folder: Path) -> Path:
    program = folder / "c" / source.stem
    program.parent.mkdir(parents=True, exist_ok=True)
    prepare("cc", "-O3", "-march=native", "-o", program, source)
    return program


@cache
def install_ogsolve(folder: Path) -> Path:
    prepare("cargo", "install", "--quiet", f"ogsolve@{OGSOLVE_VERSION}", "--root", folder / "ogsolve")
    return folder / "ogsolve/bin/ogsolve"


def install_cgt(folder: Path) -> Path:
    python = folder / "cgt/bin/python"
    if not python.exists():
        prepare(sys.executable, "-m", "venv", folder / "cgt")
    packages = [f"cgt-py=={CGT_VERSION}", "anywidget"]
    prepare(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages)
    return python


@cache
def install_igs(folder: Path) -> Path:
    places: Command = ["--manifest-path", BENCHES / "igs/Cargo.toml", "--target-dir", folder / "igs"]
    prepare("cargo", "build", "--quiet", "--release", "--locked", "--examples", *places, native=True)
    return folder / "igs/release/examples/igs-driver"


def contests(resize: Callable[[int], int], other_rules: Path | None) -> dict[str, Contest]:
    found = {}
    for suite, (rules, folder, workloads) in C_SUITES.items():
        for name, full_size in workloads.items():
            size = min(resize(full_size), LARGEST_SWEEP) if name == "subtraction_sweep" else resize(full_size)
            install = partial(install_c, BENCHES / folder / f"{name}.c")
            found[f"{suite}/{name}"] = Contest(
                f"{name}_total({size})", "C", install, [str(size)], rules=other_rules or BENCHES / rules
            )
    for code, (full_heap, value, method) in OCTAL_GAMES.items():
        heap = resize(full_heap)
        found[f"octal/{code}"] = Contest(
            f'grundy(octal["{code}"]({heap}))',
            f"ogsolve `-m {method}`",
            install_ogsolve,
            [code, "-n", str(heap), "-m", method],
            str(value) if heap == full_heap else None,
            r"nimber of \d+: (\d+)",
        )
    return found | {
        "boards/domineering": Contest(
            "value(domineering(grid(5, 5)))", "cgt-py", install_cgt, ["-c", DOMINEERING], "0", "'(.+)'"
        ),
        "boards/chomp": Contest("grundy(chomp([12 for i in 1..12]))", "igs", install_igs, ["chomp", "12", "12"], "41"),
        "boards/cram": Contest("grundy(cram(grid(5, 7)))", "igs", install_igs, ["cram", "5", "7"], "1"),
    }


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_within(command: Command, patience: int) -> subprocess.CompletedProcess[str] | None:
    """None if the patience runs out. The command has a process group of its own, so that its children end with it."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, encoding="utf-8", start_new_session=True) as process:
        try:
            output, errors = process.communicate(timeout=patience)
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


def measure(command: Command, patience: int) -> Run:
    name = Path(command[0]).name
    # A child of this process would inherit Python's peak memory, which is more than most peers use. GNU time is small.
    with tempfile.NamedTemporaryFile("r") as report:
        cpu, wall = cpu_of_children(), time.perf_counter()
        done = run_within(["time", "--format=%M", f"--output={report.name}", *command], patience)
        cpu, wall = cpu_of_children() - cpu, time.perf_counter() - wall
        if done is None:
            return Run("", f"{name} gave no answer in {patience} s", cpu, wall, 0)
        kibibytes = int(report.read().split()[-1])
    failure = None
    if done.returncode:
        failure = f"{name} exited with {done.returncode}"
        print(f"{failure}:\n{done.stdout[-1000:]}{done.stderr[-1000:]}", file=sys.stderr)
    return Run(done.stdout.strip(), failure, cpu, wall, kibibytes * 1024 / 1e6)


def answer_in(output: str, pattern: str) -> str:
    match = re.search(pattern, output)
    return match[1] if match else "nothing"


def figures(theirs: list[Run], ours: list[Run], clock: Callable[[Run], float] = lambda run: run.cpu) -> list[str]:
    """The times, their ratio and the peaks of memory. A side without runs leaves its cells blank."""
    times = [min(map(clock, runs), default=0) for runs in (theirs, ours)]
    peaks = [f"{max(run.megabytes for run in runs):.0f}" if runs else "" for runs in (theirs, ours)]
    ratio = f"{times[1] / times[0]:.2f}" if all(times) else ""
    return [*(f"{seconds:.3f}" if seconds else "" for seconds in times), ratio, *peaks]


@dataclass(frozen=True)
class Bench:
    lasker: Path
    peers: Path
    runs: int
    patience: int

    def ask(self, text: str, rules: Path | None = None, threads: int = 1) -> Command:
        return [self.lasker, "--threads", str(threads), *([rules] if rules else []), "-e", text]

    def take_turns(self, *commands: Command) -> tuple[list[list[Run]], list[str]]:
        """Each command's finished runs, and any failures. Turns spread a busy spell of the machine over all sides."""
        sides: list[list[Run]] = [[] for _ in commands]
        failures = []
        for _ in range(self.runs):
            for runs, command in zip(sides, commands, strict=True):
                run = measure(command, self.patience)
                if run.failure:
                    failures.append(run.failure)
                else:
                    runs.append(run)
            if failures:
                break
        return sides, failures

    def against_peer(self, contest: Contest) -> Row:
        peer: Command = [contest.install(self.peers), *contest.arguments]
        (theirs, ours), faults = self.take_turns(peer, self.ask(contest.query, contest.rules))
        their_answers = [answer_in(run.output, contest.answer_pattern) for run in theirs]
        work = f"`{contest.query}`"
        if expected := contest.known_answer or next(iter(their_answers), None):
            work += f" = {expected}"
            for who, answers in (("the peer", set(their_answers)), ("Lasker", {run.output for run in ours})):
                faults += [f"WRONG: {who} says {answer!r}, not {expected}" for answer in sorted(answers - {expected})]
        return Row([work, contest.peer, *figures(theirs, [] if faults else ours)], faults)

    def on_two_threads(self, statement: str, size: int) -> Row:
        text = f"{statement} for c in 3..{size}, b in 2..<c, a in 1..<b"
        (one, two), faults = self.take_turns(self.ask(text, threads=1), self.ask(text, threads=2))
        if len({run.output for run in one + two}) > 1:
            faults.append("WRONG: the outputs differ")
        work = f"a `{statement.split()[0]}` over the subtraction games with a < b < c ≤ {size}, two threads"
        return Row([work, "one thread (wall time)", *figures(one, [] if faults else two, lambda run: run.wall)], faults)

    def huge_nim(self) -> Row:
        a, b, c = HUGE_NIM
        query = f"nim({a}, {b}, {c})"
        (runs,), faults = self.take_turns(self.ask(query))
        # Bouton: a winning move leaves a nim-sum of zero.
        options = [(b ^ c, b, c), (a, a ^ c, c), (a, b, a ^ b)]
        winning = sorted(sorted(option) for option in options if sum(option) < a + b + c)
        if any(nim_options_in(run.output) != winning for run in runs):
            faults.append("WRONG: not the winning moves")
        return Row([f"the winning moves of `{query}`", "", *figures([], [] if faults else runs)], faults)


def nim_options_in(output: str) -> list[list[int]]:
    return sorted(sorted(map(int, heaps.split(","))) for heaps in re.findall(r"→ nim\(([\d, ]+)\)", output))


def rows(resize: Callable[[int], int], other_rules: Path | None = None) -> dict[str, Callable[[Bench], Row]]:
    found: dict[str, Callable[[Bench], Row]] = {}
    for name, contest in contests(resize, other_rules).items():
        found[name] = partial(Bench.against_peer, contest=contest)
    for name, statement in FAMILY_STATEMENTS.items():
        found[f"threads/{name}"] = partial(Bench.on_two_threads, statement=statement, size=resize(FAMILY_SIZE))
    return found | {"moves/nim": Bench.huge_nim}


def picks(word: str, row: str) -> bool:
    return word in (row, *row.split("/"))


def print_cells(cells: list[str]) -> None:
    print("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |", flush=True)


def parse_arguments() -> argparse.Namespace:
    names = list(rows(lambda size: size))
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="rows:\n  " + "\n  ".join(names), formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="SUITE, SUITE/NAME or NAME (default: all)")
    parser.add_argument("--lasker", type=Path, metavar="PATH", help="the program to time (default: a release build)")
    parser.add_argument("--peers", type=Path, metavar="FOLDER", default=TARGET / "peers", help="where to install")
    parser.add_argument("--rules", type=Path, metavar="FILE", help="another spelling of the rows that run against C")
    parser.add_argument("--runs", type=int, metavar="N", default=3, help="the fastest of N runs counts (default: 3)")
    parser.add_argument("--patience", type=int, metavar="SECONDS", default=120, help="ends a run (default: 120)")
    sizes = parser.add_mutually_exclusive_group()
    sizes.add_argument("--scale", type=float, metavar="X", default=1, help="multiply sizes, but for boards and nim")
    sizes.add_argument("--size", type=int, metavar="N", help="one size for those rows")
    arguments = parser.parse_args()
    if min(arguments.runs, arguments.scale, arguments.patience) <= 0:
        parser.error("--runs, --scale and --patience must be positive")
    if arguments.size is not None and arguments.size < LEAST_SIZE:
        parser.error(f"--size must be at least {LEAST_SIZE}")
    for word in arguments.rows:
        if not any(picks(word, name) for name in names):
            parser.error(f"no suite or row is called {word}; --help lists them")
    for path in (arguments.lasker, arguments.rules):
        if path and not path.is_file():
            parser.error(f"there is no file at {path}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    lasker = (arguments.lasker or build_lasker()).resolve()
    bench = Bench(lasker, arguments.peers.resolve(), arguments.runs, arguments.patience)
    table = rows(lambda size: arguments.size or max(LEAST_SIZE, int(size * arguments.scale)), arguments.rules)
    print_cells(COLUMNS)
    print_cells(["---"] * len(COLUMNS))
    faults = []
    for name, run in table.items():
        if not arguments.rows or any(picks(word, name) for word in arguments.rows):
            row = run(bench)
            print_cells([name, *row.cells])
            faults += [f"{name}: {fault}" for fault in row.faults]
    print(f"\nTimes are CPU seconds of the whole process on one thread, unless marked; fastest of {bench.runs}.")
    print("The ratio is Lasker's time over the peer's. Memory is the peak resident size.", *faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        print(f"peers.py: {error}", file=sys.stderr)
        sys.exit(2)
