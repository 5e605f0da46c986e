# Sourced by the other scripts: makes .venv in the checkout and installs Oddtable into it.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

# with_python ARGUMENT...: runs the first suitable Python that it finds, or else one that uv fetches.
with_python() {
    suitable='import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c "$suitable" 2>/dev/null; then
            "$python" "$@"
            return
        fi
    done
    # The python3 that macOS has can fail outright, and uv would then give up on looking at it.
    for uv in uv "${HOME:-}/.local/bin/uv"; do
        if command -v "$uv" >/dev/null; then
            "$uv" run --quiet --no-project --managed-python --python ">=3.11,<3.15" python "$@"
            return
        fi
    done
    echo "Oddtable needs uv, or Python 3.11 or newer. To install uv, run: curl -LsSf https://astral.sh/uv/install.sh | sh" >&2
    exit 1
}

# install_oddtable [EXTRA]
install_oddtable() {
    with_python "$root/scripts/install.py" "$@"
}

# system_package COMMAND PACKAGE [DEBIAN_PACKAGE...]: succeeds if the command is there or the system can install it.
system_package() {
    PATH=$PATH:/usr/sbin command -v "$1" >/dev/null && return
    shift
    if command -v apt-get >/dev/null; then
        [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
        { [ "${apt_is_updated:-}" ] || $sudo apt-get update -qq >&2; } && apt_is_updated=yes &&
            $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
    else
        command -v brew >/dev/null && brew install "$1" >&2
    fi
}

system_browser() {
    system_package chromium-headless-shell chromium-headless-shell fonts-liberation fonts-dejavu-core
}

install_browser() {
    system_browser || "$venv/bin/playwright" install --only-shell chromium >&2
}

install_eslint() {
    system_package npm npm
    cmp -s "$root/package.json" "$root/node_modules/installed.json" && return
    (cd "$root" && npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel error) >&2
    cp "$root/package.json" "$root/node_modules/installed.json"
}

# Needs no .venv, so it can run while that is made. Where the system has no Chromium, install_browser fetches one.
install_system_programs() {
    install_eslint
    system_browser || true
    system_package nginx nginx
    system_package caddy caddy
    if [ "$(uname)" = Linux ]; then
        command -v firefox >/dev/null || system_package firefox-esr firefox-esr
        system_package WebKitWebDriver webkit2gtk-driver
        system_package Xvfb xvfb
    else
        system_package firefox firefox
    fi
}

install_test_programs() {
    install_system_programs
    install_browser
}
