PYTHON ?= python3
BIN := .venv/bin
JS := .ci/js
JS_BIN := $(JS)/node_modules/.bin
PRETTIER := $(JS_BIN)/prettier --config $(JS)/prettier.json --log-level warn '**/*.{js,mjs,cjs,ts}'

HOST ?= 0.0.0.0
IMAGE ?= bunco-hw.img

.PHONY: party demo play web phones test long compiled axe lint lint-python lint-other-systems lint-js format soak bench browsers pico vm windows pictures image box

party phones: .venv/.installed
	$(BIN)/bunco-hw party --host $(HOST)

demo: .venv/.installed
	$(BIN)/bunco-hw demo

play: .venv/.installed
	$(BIN)/bunco-hw demo --play

web: .venv/.installed
	$(BIN)/bunco-hw demo --web

test: compiled
	$(BIN)/pytest --numprocesses=3 --dist=worksteal -m "not long"

long: compiled
	$(BIN)/pytest --numprocesses=2 -m long

# As pip does for an installed program. The tests start it hundreds of times, and with
# PYTHONDONTWRITEBYTECODE set, each start would otherwise take twice as long.
compiled: .venv/.installed-dev
	$(BIN)/python -m compileall -q bunco_hw firmware_config

# Without this, `make test` skips the check of every page's accessibility.
axe: .ci/axe/node_modules/.installed

lint: lint-js lint-python lint-other-systems

lint-python: .venv/.installed-dev .venv/rp2-stubs/.installed .venv/esp32-stubs/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware_config/station/mypy.ini
	$(BIN)/mypy --config-file firmware_config/station/mypy-s3.ini

lint-other-systems: .venv/.installed-dev
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin

lint-js: $(JS)/node_modules/.installed
	$(PRETTIER) --check
	$(JS_BIN)/tsc --project $(JS)
	$(JS_BIN)/eslint --config $(JS)/eslint.config.js --max-warnings 0 .
	node $(JS)/check-css.js
	node --test --test-reporter=dot $(JS)/controls.test.js

format: .venv/.installed-dev $(JS)/node_modules/.installed
	$(BIN)/ruff format .
	$(PRETTIER) --write

# Two seconds of black with a silent sound track, which web/static/awake.js plays. Needs ffmpeg.
bunco_hw/web/static/awake.mp4:
	ffmpeg -f lavfi -i color=black:size=16x16:rate=2 -f lavfi -i anullsrc=cl=mono:r=22050 -t 2 \
		-c:v libx264 -profile:v baseline -pix_fmt yuv420p -bsf:v filter_units=remove_types=6 \
		-c:a aac -movflags +faststart -bitexact $@

soak: compiled
	BUNCO_SOAK=full $(BIN)/pytest -s tests/soak

bench: compiled .bench/mpf/.installed
	$(BIN)/python -m tests.bench.appliance .bench/mpf/bin/python
	$(BIN)/python -m tests.bench.matrix
	$(BIN)/python -m tests.bench.speaker
	$(BIN)/python -m tests.bench.hall
	$(BIN)/python -m tests.bench.radio
	$(BIN)/python -m tests.bench.viewers
	$(BIN)/python -m tests.bench.phones
	$(BIN)/python -m tests.bench.many_nights

# Mission Pinball Framework is only something to compare with, so it has a venv of its own.
.bench/mpf/.installed:
	$(PYTHON) -m venv .bench/mpf
	.bench/mpf/bin/pip install --quiet --disable-pip-version-check mpf==0.81.0
	touch $@

# Each PyQt has a Chromium inside it. WebKit is the system's: see docs/programmer/browsers.md.
PYQT_69 := PyQt5==5.12.3 PyQtWebEngine==5.12.1
PYQT_77 := PyQt5==5.14.0 PyQtWebEngine==5.14.0
PYQT_83 := PyQt5==5.15.6 PyQtWebEngine==5.15.6 PyQt5-Qt5==5.15.2 PyQtWebEngine-Qt5==5.15.2
PYQT_94 := PyQt6==6.3.1 PyQt6-WebEngine==6.3.1 PyQt6-Qt6==6.3.1 PyQt6-WebEngine-Qt6==6.3.1

browsers: compiled $(foreach version,69 77 83 94,.venv/browsers/chromium-$(version)/.installed)
	@command -v WebKitWebDriver >/dev/null && command -v Xvfb >/dev/null || \
		{ echo "First run: sudo apt-get install webkit2gtk-driver xvfb"; exit 1; }
	rm -rf .venv/browsers/screenshots
	$(BIN)/pytest -v tests/browsers/tv.py tests/browsers/phones.py
	@echo "The screenshots are in .venv/browsers/screenshots."

.venv/browsers/chromium-%/.installed: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --only-binary=:all: --no-compile \
		--upgrade --target $(@D) $(PYQT_$*)
	touch $@

pico: .venv/.installed-dev
	tests/pico/install.sh
	$(BIN)/python -m tests.pico

vm: .venv/.installed-dev
	tests/vm/install.sh
	$(BIN)/python -m tests.vm $(RELEASES)

# Needs Debian's wine and wine64, and micromamba.
windows: .venv/.installed-dev
	tests/windows/install.sh
	$(BIN)/pytest tests/windows/under_wine.py

pictures: .venv/.installed-dev
	$(BIN)/python docs/pictures/draw.py

image:
	systemd/make-image.sh "$(BASE)" "$(IMAGE)"

box:
	docs/box/make.sh

# MicroPython's stubs are kept out of site-packages, where they would shadow CPython's own modules.
.venv/%-stubs/.installed: | .venv/.installed-dev
	$(BIN)/pip install --quiet --disable-pip-version-check --target $(@D) micropython-$*-stubs==1.29.0.post1
	touch $@

.ci/%/node_modules/.installed: .ci/%/package.json .ci/%/package-lock.json
	cd .ci/$* && npm ci --no-audit --no-fund
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/.installed
