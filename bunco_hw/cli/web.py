"""`bunco-hw web` and `bunco-hw code`"""

import gc
from argparse import Namespace

from bunco_hw.control.client import ask
from bunco_hw.control.protocol import AskCode
from bunco_hw.daemon.log import log_to_stderr
from bunco_hw.platforms import event_loop


def main(args: Namespace) -> None:
    if args.command == "code":
        print(ask(args.state_dir, AskCode(), str))
        return
    from bunco_hw.web.server import serve

    # Collect garbage less often. With a hall full of phones, Python would otherwise run a full
    # collection every few seconds, which frees nothing and can delay a bell. With a threshold
    # higher than this, closed connections pile up.
    gc.freeze()
    gc.set_threshold(3_000)
    log_to_stderr()
    event_loop.run(serve(args.state_dir, args.host, args.port, args.allow_host))
