# shellcheck shell=bash
# What the scripts in ci/ share.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
readonly root
failed_steps=()

# Whether CMake has configured the folder $1 for this tree, and not for one that it was copied from.
is_configured() {
    grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$1/CMakeCache.txt"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    local folder=$1 in_ci=${CI:+ON}
    shift
    is_configured "$folder" || rm -f "$folder/CMakeCache.txt"
    # Set this way, the generator yields to the one that an existing folder already has.
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" --log-level=WARNING \
        -DSKINK_WARNINGS_AS_ERRORS="${in_ci:-OFF}" "$@"
}

# compile FOLDER [TARGET]
compile() {
    cmake --build "$1" --parallel "$(nproc)" --target "${2:-all}"
}

# Runs the tests built in the folder $1, then names each case that was skipped, with its reason.
# The fixtures are left to the gate.
run_tests() {
    local status=0
    ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error \
        --label-exclude '^fixture$' || status=$?
    grep -aE "(\.\.\.|:) skipped[ :]" "$1/Testing/Temporary/LastTest.log" || true
    return "$status"
}

# step NAME COMMAND...: a failure is kept for finish, so that one run shows every fault.
# The shell does not stop at an error inside COMMAND, so a function must chain its parts with &&.
step() {
    local name=$1
    shift
    echo "== $name"
    "$@" || failed_steps+=("$name")
}

finish() {
    if ((${#failed_steps[@]} > 0)); then
        printf "FAILED: %s\n" "${failed_steps[@]}" >&2
        exit 1
    fi
}
