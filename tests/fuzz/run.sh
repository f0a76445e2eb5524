#!/usr/bin/env bash
# run.sh [SECONDS [TOPIC...]]: builds the fuzz targets with clang, ASan and UBSan, and runs each for
# that long. What they learn and find stays in build-fuzz/.

# shellcheck source=ci/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../ci/common.sh"

folder=$root/build-fuzz seconds=${1:-10}

fuzz() {
    local topic=$1
    local log=$folder/$topic.log
    mkdir -p "$folder/corpus/$topic" &&
        "$folder/tests/fuzz/fuzz_$topic" -max_total_time="$seconds" -max_len=4096 -timeout=60 \
            -dict="$root/tests/fuzz/$topic.dict" -artifact_prefix="$folder/$topic-" \
            "$folder/corpus/$topic" "$root/tests/fuzz/$topic" 2>"$log" &&
        grep -a DONE "$log" && return
    tail -n 60 "$log"
    return 1
}

flags="-O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all"
flags+=" -fsanitize=fuzzer-no-link,address,undefined"
CC=clang configure "$folder" -DSKINK_LIBFUZZER=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$flags"
compile "$folder" fuzzers

topics=("${@:2}")
((${#topics[@]} > 0)) || mapfile -t topics < <(basename -s .dict "$root"/tests/fuzz/*.dict)
for topic in "${topics[@]}"; do
    step "$topic" fuzz "$topic"
done
finish
