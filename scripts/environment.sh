# Sourced by ./run and ./test, with $root set to the clone. `prepare EXTRAS` makes or refreshes .venv.
venv="$root/.venv"

prepare() {
    # The stamp changes when the clone moves or its dependencies do. Tests need more than ./run, so theirs serves both.
    wanted="$root $(cksum < "$root/pyproject.toml")"
    stamp=$(cat "$venv/stamp" 2>/dev/null || true)
    if [ -x "$venv/bin/python" ] && { [ "$stamp" = "$wanted $1" ] || [ "$stamp" = "$wanted [dev]" ]; }; then
        return
    fi
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        echo "Oddsmith needs python3, version 3.11 or later, on the PATH." >&2
        exit 2
    fi
    echo "Setting up Oddsmith in .venv ..." >&2
    if [ ! -x "$venv/bin/python" ] || [ "$(cat "$venv/home" 2>/dev/null)" != "$root" ]; then
        python3 -m venv --clear "$venv" >&2
        printf '%s\n' "$root" > "$venv/home"
    fi
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable ".$1") >&2
    "$venv/bin/python" -m compileall -q "$root/src" >&2
    printf '%s\n' "$wanted $1" > "$venv/stamp"
}
