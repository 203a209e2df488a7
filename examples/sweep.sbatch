#!/usr/bin/env bash
# A sweep as a Slurm job array: each task fights one shard. The arguments are those of `enfilade sweep`.
#
#   job=$(sbatch --parsable --array=0-7 sweep.sbatch squadrons.toml --vary weapons.needle.damage=4..8:0.25)
#   sbatch --dependency="afterok:$job" --wrap 'enfilade merge shard-*.csv --out sweep.csv --report sweep.html'
#
# Any array will do. Submit it from a folder that every node can see, with `enfilade` on the path. A task that is
# requeued resumes. If some fail or run out of time, submit them again under the same numbers, or the whole array: no
# finished battle is fought twice. For another sweep, or another number of shards, use another folder or `rm -r shard-*`.

#SBATCH --job-name=enfilade-sweep
#SBATCH --array=1-8
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --output=shard-%a.log
set -euo pipefail
shopt -s nullglob

fail() {
  echo "sweep.sbatch: $*" >&2
  exit 1
}

# Prints I/N for each of these files that has a row.
shards_in() {
  { grep -ahsoE -m1 ',[0-9]+ of [0-9]+,v[0-9]+-' /dev/null "$@" || true; } | sed -E 's|,([0-9]+) of ([0-9]+),.*|\1/\2|'
}

# Prints I/N for a shard that is in no file, and that no task of another number has, in any job.
claim_shard() {
  local started of claims first=0 link tried number
  started=$(shards_in shard-*.csv)
  # Tasks that are submitted again are fewer than the shards.
  of=${started##*/}
  of=${of:-$SLURM_ARRAY_TASK_COUNT}
  claims=shard-claims-of-$of
  mkdir -p "$claims" || fail "cannot write in $PWD"

  # Slurm does not tell a task its place in a list such as 1,4,9, so this is only where the search starts.
  if ((SLURM_ARRAY_TASK_COUNT > 1)); then
    local least=${SLURM_ARRAY_TASK_MIN:-1}
    local span=$((${SLURM_ARRAY_TASK_MAX:-$((least + of - 1))} - least))
    first=$(((task - least) * (SLURM_ARRAY_TASK_COUNT - 1) / (span > 0 ? span : 1)))
  fi
  # One that has run before starts from its own claim.
  for link in "$claims"/*; do
    if [[ $(readlink "$link") == "task-$task" ]]; then first=$((${link##*/} - 1)); fi
  done
  for ((tried = 0; tried < of; tried++)); do
    number=$(((first + of + tried) % of + 1))
    if grep -qx "$number/$of" <<<"$started"; then continue; fi
    # Only one task can make a link, on a network file system too.
    ln -sn "task-$task" "$claims/$number" 2>/dev/null || [[ -L $claims/$number ]] || fail "cannot make a link in $claims"
    if [[ $(readlink "$claims/$number") == "task-$task" ]]; then
      echo "$number/$of"
      return
    fi
  done
  fail "the sweep in this folder has $of shards, and other tasks have them all. Submit it under the numbers of its" \
    "shard-*.csv files, or start afresh in another folder"
}

[[ ${SLURM_ARRAY_TASK_ID:-} && ${SLURM_ARRAY_TASK_COUNT:-} ]] || fail "submit it as a job array, with sbatch --array"
task=$SLURM_ARRAY_TASK_ID
shard=$(shards_in "shard-$task.csv")
[[ $shard ]] || shard=$(claim_shard)

exec enfilade sweep "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard" --out "shard-$task.csv"
