"""`bunco-hw card`"""

from argparse import Namespace

from bunco_hw.errors import BadInputError, BuncoError
from bunco_hw.sd_card.setup import SdCard


def main(args: Namespace) -> None:
    try:
        problems = SdCard(args.root.absolute()).set_up()
    except OSError as error:
        raise BuncoError(f"cannot write {error.filename}: {error.strerror}. Try sudo.") from None
    if problems:
        raise BadInputError("\n".join(problems))
