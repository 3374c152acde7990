import pytest

from tests.browsers import engines
from tests.browsers.device import Device
from tests.browsers.proxy import Proxy
from tests.web.rig.site import Site

PICTURES = engines.INSTALLED / "screenshots"


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def device(browser, site, tmp_path, request):
    """`browser` is "chromium-N", "webkit", or "safari-N" for WebKit with features taken away."""
    kind, _, version = browser.partition("-")
    PICTURES.mkdir(exist_ok=True)
    pictures = PICTURES / f"{request.module.__name__.split('.')[-1]}-{browser}"
    with Proxy() as proxy:
        if kind == "safari":
            proxy.scripts.append(f"as-{browser}.js")
        if kind == "chromium":
            starting = engines.chromium(version, proxy.port, tmp_path)
        else:
            starting = engines.webkit(proxy.port, tmp_path)
        with starting as engine:
            engine.go("about:blank")
            device = Device(engine, proxy, site, pictures)
            agent = device.wait_for("the browser", lambda: engine.run("navigator.userAgent"))
            assert (f"Chrome/{version}." if kind == "chromium" else "Version/") in agent
            yield device
        assert proxy.faults == []
