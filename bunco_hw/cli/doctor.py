"""`bunco-hw doctor`"""

import sys
from argparse import Namespace

from bunco_hw.config.wiring import load_wiring
from bunco_hw.errors import BuncoError
from bunco_hw.platforms import NeedsAPiError


def main(args: Namespace) -> None:
    failed = 0
    if sys.platform == "linux":
        from bunco_hw.checkup.doctor import Doctor

        for finding in Doctor(load_wiring(args.wiring), args.state_dir).findings():
            if finding.remedy:
                failed += 1
                print(f"FAIL  {finding.text}\n      {finding.remedy}")
            else:
                print(f"ok    {finding.text}")
    else:
        raise NeedsAPiError("`doctor`")
    if failed:
        raise BuncoError(f"{failed} of these checks failed.")
