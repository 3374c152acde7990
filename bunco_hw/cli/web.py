"""`bunco-hw web` and `bunco-hw code`"""

import asyncio
import gc
from argparse import Namespace
from importlib.util import find_spec

from bunco_hw.control.client import ask
from bunco_hw.control.protocol import AskCode
from bunco_hw.daemon.log import log_to_stderr
from bunco_hw.errors import BuncoError


def main(args: Namespace) -> None:
    if args.command == "code":
        print(ask(args.state_dir, AskCode(), str))
        return
    require_web_extra()
    from bunco_hw.web.server import serve

    # Collect garbage less often. With a hall full of phones, Python would otherwise run a full
    # collection every few seconds, which frees nothing and can delay a bell. With a threshold
    # higher than this, closed connections pile up.
    gc.freeze()
    gc.set_threshold(3_000)
    log_to_stderr()
    asyncio.run(serve(args.state_dir, args.host, args.port, args.allow_host))


def require_web_extra() -> None:
    if not all(map(find_spec, ("aiohttp", "ifaddr", "PIL", "segno"))):
        raise BuncoError(
            "the web pages are not installed. In a clone, run `pip install '.[web]'`;"
            " on a Pi, `sudo systemd/install.sh --web`."
        )
