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

# Names each skip in the record $1, and fails on one that is not expected.
check_skips() {
    python3 -B "$root/ci/skips.py" "$1"
}

# Runs the tests built in the folder $1. The fixtures are left to the gate.
run_tests() {
    local status=0 record=$1/tests.xml whole_output=1000000
    rm -f "$record"
    ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error \
        --label-exclude '^fixture$' --output-junit "$record" \
        --test-output-size-passed "$whole_output" || status=$?
    check_skips "$record" && return "$status"
}

# Runs the tests in tests/$1, which ctest does not know.
python_tests() {
    local record=$root/build/$1.log
    PYTHONPATH="$root/tests/cli" /usr/bin/python3 -B -m unittest discover -v "$root/tests/$1" 2>&1 |
        tee "$record" && check_skips "$record"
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
