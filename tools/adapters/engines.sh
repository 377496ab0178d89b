# Sourced from the root of the checkout. Builds the command and the six adapters, and defines `judge`.

engines="mpfr f64 astro-float dashu-float inari mpmath"
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

cargo build --locked --quiet
cargo build --locked --quiet -p lastbit-adapters
(cd tools/adapters/inari && cargo build --quiet --target-dir "$target/inari-adapter")
[ -x "$target/mpmath/bin/pip" ] || python3 -m venv "$target/mpmath"
"$target/mpmath/bin/pip" install --quiet --disable-pip-version-check -r tools/adapters/requirements.txt

# judge ENGINE ARGUMENT...: `lastbit check` on that engine, whose memory is capped in case a hang also allocates.
judge() {
    case $1 in
    inari) engine='"$TARGET/inari-adapter/debug/inari"' ;;
    mpmath) engine='"$TARGET/mpmath/bin/python" tools/adapters/mpmath_engine.py' ;;
    *) engine='"$TARGET/debug/'$1'"' ;;
    esac
    # Two libraries never return on dozens of rows, so waiting long for them would take hours.
    case $1 in astro-float | dashu-float) seconds=3 ;; *) seconds=120 ;; esac
    shift
    TARGET=$target "$target/debug/lastbit" check --timeout "$seconds" \
        --exec "ulimit -v 4000000 2>/dev/null; exec $engine" "$@"
}
