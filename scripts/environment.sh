# Sourced by the other scripts: makes .venv in the checkout and installs Oddtable into it.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

# install_oddtable [EXTRA]: does nothing when the requirements are as they were last time.
install_oddtable() {
    stamp=$venv/installed-${1:-base}
    wanted=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)$root
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "Oddtable needs Python 3.11 or newer, as python3." >&2
        exit 1
    fi
    echo "Installing what Oddtable needs into $venv" >&2
    [ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint "$root/constraints.txt" --editable "$root${1:+[$1]}" >&2
    "$venv/bin/python" -m compileall -q "$root/src"
    echo "$wanted" >"$stamp"
}

# system_package COMMAND PACKAGE [DEBIAN_PACKAGE...]: succeeds if the command is there or the system can install it.
system_package() {
    PATH=$PATH:/usr/sbin command -v "$1" >/dev/null && return
    shift
    if command -v apt-get >/dev/null; then
        [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
        $sudo apt-get update -qq >&2 &&
            $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
    else
        command -v brew >/dev/null && brew install "$1" >&2
    fi
}

install_browser() {
    system_package chromium-headless-shell chromium-headless-shell fonts-liberation fonts-dejavu-core ||
        "$venv/bin/playwright" install --only-shell chromium >&2
}

install_eslint() {
    system_package npm npm
    cmp -s "$root/package.json" "$root/node_modules/installed.json" && return
    (cd "$root" && npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel error) >&2
    cp "$root/package.json" "$root/node_modules/installed.json"
}

install_test_programs() {
    install_eslint
    install_browser
    system_package nginx nginx
    if [ "$(uname)" = Linux ]; then
        command -v firefox >/dev/null || system_package firefox-esr firefox-esr
        system_package WebKitWebDriver webkit2gtk-driver
        system_package Xvfb xvfb
    else
        system_package firefox firefox
    fi
}
