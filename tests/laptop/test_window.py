from pathlib import Path

import segno
from rich.console import Console

from bunco_hw.laptop import window
from bunco_hw.web import network

ADDRESS = "http://192.168.100.200:8080/sign-in#123456"


def test_the_qr_code_is_black_on_white_whatever_the_windows_own_colors():
    console, rows = Console(), []
    for line in window.qr_in_color(ADDRESS).split():
        cells = [(it, line.get_style_at_offset(console, at)) for at, it in enumerate(line.plain)]
        rows.append([style.bgcolor.name for _, style in cells])
        rows.append([(style.color if it == "▄" else style.bgcolor).name for it, style in cells])
    squares = segno.make_qr(ADDRESS).matrix_iter(border=2)
    assert rows[:-1] == [["black" if dark else "bright_white" for dark in row] for row in squares]


def test_the_first_screen_fits_a_default_console(monkeypatch, capsys):
    monkeypatch.setattr(network, "on_this_network", lambda: ["192.168.100.200", "10.8.0.2"])
    monkeypatch.setattr(window.system, "FIREWALL_ADVICE", "Allow it.")
    window.show_start("http://0.0.0.0:8080/", "123456", Path("/nights"), is_awake=False)
    lines = (text := capsys.readouterr().out).splitlines()
    assert len(lines) < 30
    assert max(map(len, lines)) <= 80
    assert "http://127.0.0.1:8080/sign-in#123456" in text
    assert "find their seats here, or at http://192.168.100.200:8080/players" in text
    assert "turn off sleep" in text


def test_with_no_network_the_host_can_still_begin(monkeypatch, capsys):
    monkeypatch.setattr(network, "on_this_network", list)
    window.show_start("http://0.0.0.0:8080/", "123456", Path("/nights"), is_awake=True)
    text = capsys.readouterr().out
    assert "isn't on a network" in text
    assert "TV:     Plug it into this computer, and open http://127.0.0.1:8080/\n" in text
    assert "http://127.0.0.1:8080/sign-in#123456" in text
