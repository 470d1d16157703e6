# What the benchmarks share: X68KIT, a scratch folder, and a timer.
export LC_NUMERIC=C
if [[ -z ${X68KIT-} ]]; then
    repository=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
    (cd "$repository" && cargo build --quiet --release --locked --workspace)
    X68KIT=${CARGO_TARGET_DIR:-$repository/target}/release/x68kit
fi
X68KIT=$(realpath "$(command -v "$X68KIT")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch/data

# Runs a command, keeps its output in the scratch folder, and sets wall_seconds and cpu_seconds.
measure() {
    local TIMEFORMAT='%3R %3U %3S'
    if ! { time "$@" </dev/null >"$scratch/stdout" 2>"$scratch/stderr"; } 2>"$scratch/time"; then
        tail "$scratch/stderr" >&2
        echo "failed: $*" >&2
        exit 1
    fi
    read -r wall_seconds cpu_seconds < <(awk '{ print $1, $2 + $3 }' "$scratch/time")
}
