#!/usr/bin/env bash
# Puts Windows CPython and a Wine prefix in .venv/windows, and has Windows's own pip install a wheel
# of this checkout there.
set -euo pipefail
cd "$(dirname "$0")/../.."

for tool in wine wineserver micromamba; do
    command -v $tool >/dev/null || {
        echo "make windows needs Debian's wine and wine64, and micromamba. There is no $tool." >&2
        exit 1
    }
done

folder=$PWD/.venv/windows pip=("$PWD/.venv/bin/pip" --quiet --disable-pip-version-check)
export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,wbemprox,winedbg.exe='
unset PYTHONDONTWRITEBYTECODE
# Python under Wine cannot start with a file as a standard stream, so it is given pipes.
windows() { : | wine "$@" 2>&1 | cat; }

mkdir -p "$WINEPREFIX"
if [[ ! -e $folder/.installed ]]; then
    rm -rf "$folder/python" "$folder/venv"
    micromamba create -q -y -p "$folder/python" --platform win-64 --override-channels \
        -c conda-forge python=3.12
    rm -rf "$folder/python/lib" # conda's pip, which Wine would confuse with Lib
    windows winecfg -v win10
    windows "$folder/python/python.exe" -m venv "Z:$folder/venv"
    touch "$folder/.installed"
fi

rm -rf "$folder/source" "$folder"/wheels/bunco_hw-*
mkdir "$folder/source"
cp -R pyproject.toml README.md bunco_hw firmware_config "$folder/source"
"${pip[@]}" wheel --no-deps --no-build-isolation --wheel-dir "$folder/wheels" "$folder/source"
# This pip reads markers as on Linux, so it would not fetch what only Windows needs.
"${pip[@]}" download --platform win_amd64 --python-version 3.12 --only-binary=:all: \
    --dest "$folder/wheels" "$folder"/wheels/bunco_hw-*.whl filelock
install=("$folder/venv/Scripts/python.exe" -m pip --isolated --quiet --disable-pip-version-check)
[[ ! -e $folder/venv/Scripts/bunco-hw.exe ]] || windows "${install[@]}" uninstall --yes bunco-hw
windows "${install[@]}" install --no-compile --no-index --find-links "Z:$folder/wheels" bunco-hw
