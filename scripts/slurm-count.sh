#!/usr/bin/env bash
# Counts on a Slurm cluster: a job array with a task for each shard, and a merge that waits for it.
#
#   slurm-count.sh FOLDER SHARDS [SBATCH OPTION...] -- [ARGUMENT OF standoff count...]
#   slurm-count.sh queens-23 256 --cpus-per-task=8 --mem=8G --time=4:00:00 -- -b 23
#
# The total appears in FOLDER/total. The same command takes up a run that failed or was cancelled;
# with the --array=... that FOLDER/merge.log then lists, it submits only the missing shards.
# FOLDER and the program, which is $STANDOFF or else on the PATH, must be seen by every node.
set -euo pipefail

# Slurm warns a task this many seconds before its time limit, or up to a minute earlier.
readonly WARNING=60

usage() {
    echo "usage: ${0##*/} FOLDER SHARDS [SBATCH OPTION...] -- [ARGUMENT OF standoff count...]" >&2
    exit 2
}

submit() {
    [[ $# -ge 3 && $2 =~ ^[1-9][0-9]*$ ]] || usage
    local folder=$1 shards=$2 array=1-$2 options=() program tasks merge status=0
    shift 2
    while [[ $1 != -- ]]; do
        case $1 in
            --array=*) array=${1#*=} ;;
            -a* | --array) echo "write the array as one word: --array=2,5-7" >&2 && exit 2 ;;
            *) options+=("$1") ;;
        esac
        shift
        (($#)) || usage
    done
    shift
    program=$(command -v "${STANDOFF:-standoff}") || {
        echo "${STANDOFF:-standoff} is not found: put standoff on the PATH, or set STANDOFF" >&2
        exit 2
    }
    program=$(realpath -- "$program")
    mkdir -p -- "$folder"
    folder=$(realpath -- "$folder")
    local logs=${folder//%/%%}

    # A second's work finds a bad argument, or a folder of another count, before any wait. It is no
    # part of the total, since this machine may have other limits than the nodes.
    "$program" count "$@" --shard "$shards/$shards" --threads 1 --timeout 1 \
        --checkpoint "$folder/trial" >/dev/null 2>"$folder/trial.log" || status=$?
    if ((status != 0 && status != 3)); then
        cat -- "$folder/trial.log" >&2
        exit "$status"
    fi

    tasks=$(sbatch --parsable --job-name=standoff --requeue --signal="B:USR1@$WARNING" \
        --output="$logs/%a.log" --open-mode=append ${options[@]+"${options[@]}"} \
        --array="$array" "$0" --task "$program" "$folder" "$shards" "$@")
    # After any ending, not only a good one: then the merge says which shards are missing.
    merge=$(sbatch --parsable --job-name=standoff-merge ${options[@]+"${options[@]}"} \
        --cpus-per-task=1 --output="$logs/merge.log" --open-mode=truncate \
        --dependency="afterany:${tasks%%;*}" "$0" --merge "$program" "$folder")
    echo "Shards: job ${tasks%%;*}. Merge: job ${merge%%;*}. The total will be in $folder/total."
}

task() {
    local program=$1 folder=$2 shards=$3 shard=$SLURM_ARRAY_TASK_ID count status=0 warned=
    local checkpoint=$folder/$shard.checkpoint before
    shift 3
    before=$(cat -- "$checkpoint" 2>/dev/null) || true
    "$program" count "$@" --shard "$shard/$shards" --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" \
        --checkpoint "$checkpoint" -o "$folder/$shard.shard" &
    count=$!
    # Either signal makes the count save and stop. The shell outlives it, so that it can.
    trap 'warned=yes; kill -TERM "$count" 2>/dev/null || true' USR1
    trap 'kill -TERM "$count" 2>/dev/null || true' TERM
    # A signal ends a wait early.
    while kill -0 "$count" 2>/dev/null; do wait "$count" || true; done
    wait "$count" || status=$?
    if ((status == 2)); then touch "$folder/$shard.refused"; else rm -f "$folder/$shard.refused"; fi
    # Slurm requeues a task that is preempted or loses its node, but not one that is out of time.
    # One that has finished no job in all its time never will.
    if [[ $warned && $status -gt 128 && $(cat -- "$checkpoint") != "$before" ]]; then
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_$shard"
    fi
    exit "$status"
}

merge() {
    local program=$1 folder=$2 refused
    rm -f -- "$folder/total"
    shopt -s nullglob
    # The files that a task refused may add up well, to the total of some other count.
    for refused in "$folder"/*.refused; do
        echo "a task refused its arguments or its files: see ${refused%.refused}.log" >&2
        exit 2
    done
    # A finished checkpoint is its shard over again, and an unfinished one counts as missing.
    exec "$program" merge "$folder"/*.shard "$folder"/*.checkpoint -o "$folder/total"
}

case ${1-} in
    --task) task "${@:2}" ;;
    --merge) merge "${@:2}" ;;
    -*) usage ;;
    *) submit "$@" ;;
esac
