"""A station's entry point. A copy at the top of the flash is run at power-on."""

import machine

from firmware_config.station.board import Board
from firmware_config.station.chip import NUMBER_FILE, stored
from firmware_config.station.dongle import Dongle
from firmware_config.station.station import BUNCO, UNDO, Station


def this_board() -> Board:
    try:
        __import__("espnow")
    except ImportError:
        from firmware_config.station.pico import Pico

        return Pico()
    from firmware_config.station.s3 import BoxBoard, DongleBoard

    return DongleBoard() if stored(NUMBER_FILE) == "dongle" else BoxBoard()


def run() -> None:
    board = this_board()
    program = Dongle(board) if board.radio and not board.screen else Station(board)
    if isinstance(program, Station) and program.held_at_boot(UNDO, BUNCO):
        program.show_maintenance()  # leave the watchdog off and the REPL free, for flashing
        return
    try:
        while True:
            if program.step():
                machine.idle()
    except KeyboardInterrupt:  # mpremote interrupts, which it can until a Pi has been met
        board.sound(0)
        board.light(False)
        raise
    except Exception:  # noqa: BLE001
        # Restart, or the station would sit dead at the REPL. The Pi warns the host of the restart.
        machine.reset()


run()
