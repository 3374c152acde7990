"""The command line. Each command's module is imported only when it runs."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from bunco_hw.cli.parser import build_parser
from bunco_hw.errors import BuncoError
from bunco_hw.platforms import system

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    system.prepare_process()
    args = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Print "?" for a letter of a name that the terminal's encoding lacks, instead of failing.
        sys.stdout.reconfigure(errors="replace")
    try:
        importlib.import_module(f"bunco_hw.cli.{args.module}").main(args)
        sys.stdout.flush()
    except BuncoError as error:
        print(f"bunco-hw: {error}", file=sys.stderr)
        return error.exit_status
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python flushes stdout again as it exits, so
        # stdout is pointed at /dev/null, where that cannot fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
