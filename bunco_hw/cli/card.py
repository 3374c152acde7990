"""`bunco-hw card`"""

from argparse import Namespace

from bunco_hw.errors import BadInputError, BuncoError
from bunco_hw.platforms import IS_LINUX, NeedsAPiError
from bunco_hw.sd_card import wifi_problem
from bunco_hw.sd_card.setup import SdCard


def main(args: Namespace) -> None:
    if not IS_LINUX:
        raise NeedsAPiError("`card`")
    sd_card = SdCard(args.root.absolute())
    try:
        if args.explain_wifi:
            explanation = wifi_problem.explain(wifi_problem.last_attempt())
            print(explanation, end="")
            sd_card.report_wifi(explanation)
        elif problems := sd_card.set_up():
            raise BadInputError("\n".join(problems))
    except OSError as error:
        raise BuncoError(f"cannot write {error.filename}: {error.strerror}. Try sudo.") from None
