# Shared by scripts/run and scripts/test, which set $root. PYTHON and STYLESEAM_VENV overrule the defaults.
venv=${STYLESEAM_VENV:-$root/.venv}

# install NAME PIP-ARGUMENTS...: does nothing if NAME was installed from the present pyproject.toml.
install() {
    local stamp="$venv/installed-$1"
    shift
    cmp -s "$root/pyproject.toml" "$stamp" && return
    local python=${PYTHON:-python3}
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "styleseam needs Python 3.11 or later; set PYTHON to one" >&2
        exit 2
    fi
    echo "Installing into $venv" >&2
    [ -x "$venv/bin/pip" ] || "$python" -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check "$@" >&2 </dev/null
    cp "$root/pyproject.toml" "$stamp"
}
