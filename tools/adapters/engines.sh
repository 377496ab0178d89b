# Sourced from the root of the checkout. Builds the command and the adapters, and defines `judge`.

engines="mpfr f64 astro-float dashu-float inari mpmath glibc musl sleef libm half rustc-apfloat pxfm"
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# Asking for a test too reuses the command that the tests built.
cargo build --locked --quiet --bins --test rows
cargo build --locked --quiet -p lastbit-adapters
(cd tools/adapters/inari && cargo build --quiet --target-dir "$target/inari-adapter")
[ -x "$target/mpmath/bin/pip" ] || python3 -m venv "$target/mpmath"
"$target/mpmath/bin/pip" install --quiet --disable-pip-version-check -r tools/adapters/requirements.txt

# Debian's musl-dev has only a static library. This links those of its functions that the system's libm has too.
link_musl() {
    wanted=$(nm -D --defined-only "$(cc -print-file-name=libm.so.6)" | sed -n 's/.* [TWi] \([a-z0-9_]*\).*/-Wl,-u,\1/p')
    # shellcheck disable=SC2086 # one word for each function
    cc -shared -nostdlib -Wl,-Bsymbolic $wanted -o "$target/musl.so" /usr/lib/x86_64-linux-musl/libc.a -lgcc
}

# judge ENGINE ARGUMENT...: `lastbit check` on that engine, whose memory is capped in case a hang also allocates.
judge() {
    case $1 in
    glibc) shift && "$target/debug/lastbit" check --library libm.so.6 --max-error 12 "$@"; return ;;
    musl) shift && link_musl && "$target/debug/lastbit" check --library "$target/musl.so" --max-error 12 \
        --flags ozi --no-snan "$@"; return ;;
    sleef) shift && "$target/debug/lastbit" check --library libsleef.so.3 --symbol 'Sleef_{}_u10' --max-error 1 \
        --round n --flags - --no-snan "$@"; return ;;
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
