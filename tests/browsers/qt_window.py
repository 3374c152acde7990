"""A window of Qt's Chromium. It reads a JSON command from each line, and prints a JSON answer.

engines.py runs this with one of the old PyQts on its path.
"""

import json
import sys
import threading

try:
    from PyQt6 import QtCore, QtNetwork, QtTest, QtWidgets
    from PyQt6.QtWebEngineCore import QWebEngineSettings
    from PyQt6.QtWebEngineWidgets import QWebEngineView
except ImportError:
    from PyQt5 import QtCore, QtNetwork, QtTest, QtWidgets
    from PyQt5.QtWebEngineWidgets import QWebEngineSettings, QWebEngineView


def answer(value=None):
    print(json.dumps(value), flush=True)


class Window(QWebEngineView):
    commanded = QtCore.pyqtSignal(str)

    def read_commands(self):
        for line in sys.stdin:
            self.commanded.emit(line)

    def obey(self, line):
        name, *arguments = json.loads(line)
        if name == "run":
            self.page().runJavaScript(*arguments, answer)
        elif name == "text":
            self.page().toPlainText(answer)
        else:
            answer(getattr(self, f"do_{name}")(*arguments))

    def do_resize(self, width, height):
        self.resize(width, height)

    def do_go(self, url):
        self.load(QtCore.QUrl(url))

    def do_click(self, x, y):
        left = QtCore.Qt.MouseButton.LeftButton
        QtTest.QTest.mouseClick(self.focusProxy(), left, pos=QtCore.QPoint(x, y))

    def do_type(self, text):
        QtTest.QTest.keyClicks(self.focusProxy(), text)

    def do_screenshot(self, path):
        assert self.grab().save(path)

    def do_turn_scripts_off(self):
        self.settings().setAttribute(QWebEngineSettings.WebAttribute.JavascriptEnabled, False)


if __name__ == "__main__":
    app = QtWidgets.QApplication(["qt_window"])
    Proxy = QtNetwork.QNetworkProxy
    Proxy.setApplicationProxy(Proxy(Proxy.ProxyType.HttpProxy, "127.0.0.1", int(sys.argv[1])))
    window = Window()
    # A phone's scroll bars take no room.
    window.settings().setAttribute(QWebEngineSettings.WebAttribute.ShowScrollBars, False)
    window.commanded.connect(window.obey)
    window.show()
    threading.Thread(target=window.read_commands, daemon=True).start()
    app.exec()
