#!/usr/bin/env bash
# Tries scripts/slurm-count.sh on a real one-node Slurm. It is run on demand, as root:
#
#   apt-get install --no-install-recommends slurm-wlm munge iproute2
#   cargo build --release && tests/slurm/run.sh [SIDE TOTAL]
#
# The daemons get a network with loopback alone, and their own configuration, key and state in a
# temporary folder. They also get process ids of their own, so they all end when this script does.
set -euo pipefail

root=$(realpath -- "$(dirname -- "$0")/../..")
side=${1:-18} expected=${2:-666090624}
program=$(realpath -- "${STANDOFF:-$root/target/release/standoff}")
readonly SHARDS=4 PATIENCE=600

fail() {
    echo "FAILED: $*" >&2
    [[ -z ${work-} ]] || tail -n 15 "$work"/*.log "$work"/run/*.log >&2 || true
    exit 1
}

if [[ $$ != 1 || -z ${SLURM_TEST_FOLDER-} ]]; then
    ((EUID == 0)) || fail "this needs root, for the namespaces and for slurmd"
    for tool in "$program" unshare ip munged mungekey slurmctld slurmd sbatch; do
        command -v "$tool" >/dev/null || fail "$tool is missing; see the head of $0"
    done
    folder=$(mktemp -d)
    trap 'rm -rf -- "$folder"' EXIT
    # Without the caller's environment, no setting can point a client at another cluster.
    env -i PATH="$PATH" STANDOFF="$program" SLURM_TEST_FOLDER="$folder" \
        unshare --net --uts --pid --mount-proc --kill-child "$0" "$side" "$expected"
    exit
fi

work=$SLURM_TEST_FOLDER
export SLURM_CONF=$work/slurm.conf
cd "$work"
trap 'exit 130' INT TERM

await() {
    local deadline=$((SECONDS + PATIENCE))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

start_slurm() {
    hostname localhost
    ip link set lo up
    # With 127.0.0.1 alone the C library holds that there is no IPv4, and resolves no name.
    ip address add 127.0.0.2/8 dev lo
    chmod 755 "$work"
    mkdir state spool
    cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$SHARDS
PartitionName=all Nodes=localhost Default=YES
CONF
    mungekey --create --keyfile="$work/munge.key"
    munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" \
        --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" >munged.log 2>&1 &
    await test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D >slurmd.log 2>&1 &
    await node_is_idle
}

# However fast the machine, three tasks must be caught at work. So their first attempts count for
# a moment only, and then wait for their fate.
hold_first_attempts() {
    cat >holding <<HOLD
#!/usr/bin/env bash
if [[ \${SLURM_ARRAY_TASK_ID-} == [123] && ! -e $work/held-\$SLURM_ARRAY_TASK_ID ]]; then
    "$program" "\$@" --timeout 0.04
    touch "$work/held-\$SLURM_ARRAY_TASK_ID"
    exec sleep $PATIENCE
fi
exec "$program" "\$@"
HOLD
    chmod +x holding
    export STANDOFF=$work/holding
}

submit() { "$root/scripts/slurm-count.sh" run "$SHARDS" "$@" -- -b "$side"; }

start_slurm
hold_first_attempts
submitted=$(submit)
echo "$submitted"
[[ $submitted =~ job\ ([0-9]+) ]] || fail "no job was named"
array=${BASH_REMATCH[1]}
for task in 1 2 3; do
    await test -e "held-$task"
    [[ ! -e run/$task.shard ]] || fail "shard $task was done too soon; take a larger board"
done

echo "Task 1 is requeued, task 2 is warned of its time limit, and task 3 is cancelled."
scontrol requeue "${array}_1"
scancel --batch --signal=USR1 "${array}_2"
scancel "${array}_3"
await queue_is_empty
for task in 1 2; do
    grep -q "Resuming from" "run/$task.log" || fail "task $task did not resume"
done
[[ ! -e run/total ]] || fail "there is a total without shard 3"
missing=$(grep -e '^--array=' run/merge.log) || fail "the merge listed no missing shard"
[[ $missing == --array=3 ]] || fail "the merge listed $missing"

echo "The merge refused, and listed $missing."
submit "$missing"
await queue_is_empty
grep -q "Resuming from" run/3.log || fail "task 3 did not resume"
total=$(cat run/total) || fail "there is no total"
[[ $total == "$expected" ]] || fail "the total is $total, not $expected"

echo "The folder is offered to another puzzle."
! "$root/scripts/slurm-count.sh" run "$SHARDS" -- -b 8 || fail "it was taken"

scontrol shutdown
echo "Passed: $side queens have $total solutions."
