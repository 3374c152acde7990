import os
from unittest.mock import patch

from bunco_hw.platforms.private_link import private_address
from tests.support.party import redirect_from


def test_only_this_user_is_given_the_code():
    link = "http://127.0.0.1:8080/sign-in#123456"
    with private_address(link) as address:
        with patch("os.getuid", return_value=os.getuid() + 1):
            to_another_user = redirect_from(address)
        to_this_user = redirect_from(address)
    assert "#" not in address
    assert (to_this_user, to_another_user) == (link, "http://127.0.0.1:8080/sign-in")


def test_nobody_is_given_the_code_while_the_table_of_sockets_is_hidden():
    link = "http://127.0.0.1:8080/sign-in#123456"
    with private_address(link) as address:
        with patch("pathlib.Path.read_text", side_effect=PermissionError):
            while_hidden = redirect_from(address)
        redirect_from(address)  # leaving waits until this user has followed it
    assert while_hidden == "http://127.0.0.1:8080/sign-in"
