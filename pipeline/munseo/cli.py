"""The `munseo` command: arguments in, messages and an exit code out."""

import argparse
import errno
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from munseo import __version__
from munseo.errors import MissingDependency, MunseoError
from munseo.settings import ATTRIBUTES, DECLARATIONS, Settings, plain, shown, values
from munseo.stages import STAGES

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A redirected Windows console cannot encode every character.
    try:
        parser = build_parser()
        arguments, unknown = parser.parse_known_args(argv)
        if unknown:
            flags = [f"--{name}" for name in [*DECLARATIONS, "until", "jobs", "scheduler", "unset"]]
            hint = values.suggestion(unknown[0], {*flags} - {unknown[0]})
            raise MunseoError(f"{unknown[0]} is not an argument of this command.{hint}")
        return int(arguments.command(arguments) or 0)
    except KeyboardInterrupt:
        return _fail("Stopped. Run the same command again to carry on from here.", _INTERRUPTED)
    except MunseoError as error:
        return _fail(str(error), error.exit_code)
    except BrokenPipeError:
        return 0
    except OSError as error:
        return _fail(_explain(error), MunseoError.exit_code)


def _fail(message: str, code: int) -> int:
    print(f"munseo: {message}", file=sys.stderr)
    return code


def _explain(error: OSError) -> str:
    if isinstance(error, PermissionError):
        cure = "If it is open in Excel or another program, close it; otherwise check its permissions. Then run again."
    elif error.errno in (errno.ENOSPC, errno.EFBIG, None):
        cure = "Free some disk space and run again; finished work is kept."
    else:
        cure = "Check the path and run again."
    return f"{error.filename2 or error.filename or 'A file'} could not be used: {error.strerror or error}. {cure}"


def _settings(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in DECLARATIONS if (value := getattr(arguments, name, None)) is not None}


def _run(arguments: argparse.Namespace) -> None:
    from munseo import terminal
    from munseo.stages import runner

    with terminal.Terminal() as listener:
        stages = runner.run(
            arguments.out,
            _settings(arguments),
            arguments.until,
            alone=arguments.alone,
            unset=arguments.unset,
            listener=listener,
            jobs=arguments.jobs,
            scheduler=arguments.scheduler,
        )
    with runner.opened(arguments.out) as context:
        terminal.summarise(context, stages)


def _status(arguments: argparse.Namespace) -> None:
    from munseo.stages import runner

    for stage, state in runner.status(arguments.out).items():
        print(f"{stage:<9}{state}")


def _train(arguments: argparse.Namespace) -> None:
    from munseo.commands.train import train

    model = train(arguments.out, arguments.model, _settings(arguments))
    print(f"{arguments.model}: {model.describe()}")


def _predict(arguments: argparse.Namespace) -> None:
    from munseo import terminal
    from munseo.commands.predict import predict
    from munseo.workspace.tables import frame_rows, save_table

    if arguments.csv and arguments.csv.resolve() in (arguments.source.resolve(), arguments.model.resolve()):
        raise MunseoError(f"The predictions would overwrite {arguments.csv}. Give --csv another name.")
    with terminal.Terminal() as listener:
        frame = predict(
            arguments.source,
            arguments.model,
            _settings(arguments),
            threshold=arguments.threshold,
            top=arguments.top,
            jobs=arguments.jobs,
            progress=listener.progress,
            skip=[arguments.csv] if arguments.csv else [],
        )
    terminal.show_predictions(frame)
    if arguments.csv:
        save_table(arguments.csv, list(frame.columns), frame_rows(frame))
        print(f"Written: {arguments.csv}")


def _kwic(arguments: argparse.Namespace) -> None:
    from munseo import terminal
    from munseo.commands.kwic import kwic
    from munseo.explore.concordance import Hit
    from munseo.workspace.tables import save_table

    hits = kwic(arguments.term, arguments.out, arguments.label)
    if arguments.csv:
        save_table(arguments.csv, Hit._fields, hits)
        print(f"{len(hits):,} lines written to {arguments.csv}")
    else:
        terminal.show_concordance(arguments.term, hits, arguments.limit)


def _doctor(_: argparse.Namespace) -> int:
    from munseo.commands.doctor import examine

    findings = examine()
    for finding in findings:
        state = "ok" if finding.works else "MISSING" if finding.required else "absent"
        print(f"{state:<8}{finding.name:<10}{finding.detail}")
    return 0 if all(finding.works for finding in findings if finding.required) else MissingDependency.exit_code


def _count(typed: str) -> int:
    try:
        return values.whole(1, 10_000)(typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _add_settings(parser: argparse.ArgumentParser, names: Sequence[str]) -> None:
    groups: dict[str, Any] = {}
    for name in names:
        declaration = DECLARATIONS[name]
        title = f"settings for {declaration.stages[0]}" if declaration.stages else "bundles of settings"
        group = groups[title] = groups.get(title) or parser.add_argument_group(title)
        default = plain(getattr(Settings, ATTRIBUTES[name]))
        options: dict[str, Any] = {
            "dest": name,
            "help": declaration.help + (f" (default: {shown(default)})" if default not in (None, []) else ""),
        }
        if declaration.parse is values.switch:
            options["action"] = argparse.BooleanOptionalAction
        else:
            options |= {
                "metavar": declaration.metavar,
                "action": "append" if declaration.parse is values.paths else "store",
            }
        group.add_argument(f"--{name}", *["--C"] * (name == "c"), **options)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "munseo",
        description="From a folder of Korean PDFs to nouns, a document-term matrix, keywords and an honest SVM study.",
        epilog="Start with: munseo run FOLDER -o OUT",
    )
    parser.add_argument("--version", action="version", version=f"munseo {__version__}")
    parser.set_defaults(command=lambda _: parser.print_help())
    commands = parser.add_subparsers(metavar="COMMAND")

    def add(name: str, command: Callable[..., Any], help: str, usage: str) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=help, description=help, allow_abbrev=False, usage=f"munseo {name} {usage}", prog="munseo"
        )
        added.set_defaults(command=command)
        if "-o OUT" in usage:
            added.add_argument("-o", "--out", type=Path, required=True, help="the run folder")
        if "--model" in usage:
            added.add_argument("--model", type=Path, required=True, metavar="FILE", help="the model file")
        if "--csv" in usage:
            added.add_argument("--csv", type=Path, metavar="FILE", help="write every row to this file")
        if "--jobs" in usage:
            added.add_argument("--jobs", type=_count, metavar="N", help="cores to use (default: all)")
        return added

    helps = {"run": "run whatever is out of date"} | {
        name: f"one stage: {stage.help}" for name, stage in STAGES.items()
    }
    for name, help in helps.items():
        reads_input = name in ("run", "extract")
        stage = add(name, _run, help, "[INPUT] " * reads_input + "-o OUT [--jobs N] [settings]")
        if reads_input:
            stage.add_argument("input", nargs="?", metavar="INPUT", help=DECLARATIONS["input"].help)
        if name == "run":
            stage.add_argument(
                "--until", choices=STAGES, metavar="STAGE", help=f"stop after one of {', '.join(STAGES)}"
            )
        stage.set_defaults(alone=name != "run", until=name if name in STAGES else list(STAGES)[-1])
        stage.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")
        stage.add_argument("--unset", action="append", default=[], metavar="NAME", help="forget a remembered setting")
        _add_settings(stage, [setting for setting in DECLARATIONS if setting != "input"])

    add("status", _status, "say which stages are current, and why the others are not", "-o OUT")
    train = add(
        "train",
        _train,
        "save a model: of auto if it is among the schemes, else of the first",
        "-o OUT --model FILE [settings]",
    )
    cross_validation = ("folds", "repeats", "published-protocol")
    _add_settings(
        train,
        [name for name, entry in DECLARATIONS.items() if "evaluate" in entry.stages and name not in cross_validation],
    )

    predict = add(
        "predict",
        _predict,
        "classify new documents with a model",
        "INPUT --model FILE [--csv FILE] [--jobs N] [options]",
    )
    predict.add_argument("source", type=Path, metavar="INPUT", help="a file, a folder or a table")
    predict.add_argument(
        "--threshold",
        choices=["probability", "rank", "proportional"],
        help="leave doubtful documents unassigned; give the top classes; or share the batch out by class size",
    )
    predict.add_argument("--top", type=_count, metavar="T", help="how many classes to give; implies --threshold rank")
    _add_settings(
        predict, ["text-column", "id-column", "ocr", "max-file-mb", "max-pages", "max-unpacked-mb", "timeout"]
    )

    kwic = add("kwic", _kwic, "show a term in its sentences", "TERM -o OUT [--csv FILE] [options]")
    kwic.add_argument("term", metavar="TERM")
    kwic.add_argument("--label", metavar="CLASS", help="look in this class only")
    kwic.add_argument("--limit", type=_count, default=10, metavar="N", help="lines shown for each class (default: 10)")
    add("doctor", _doctor, "check Java, the analysers and the optional programs", "")
    return parser
