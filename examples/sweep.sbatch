#!/usr/bin/env bash
# A sweep as a Slurm job array: each task fights one shard. The arguments are those of `enfilade sweep`.
#
#   job=$(sbatch --parsable --array=1-8 sweep.sbatch squadrons.toml --vary weapons.needle.damage=4..8:0.25)
#   sbatch --dependency="afterok:$job" --wrap 'enfilade merge shard-*.csv --out sweep.csv --report sweep.html'
#
# Submit it from a folder that every node can see, with `enfilade` on the path. A task that is requeued resumes. If any
# fail or run out of time, submit the whole array again: no finished shard is fought twice.

#SBATCH --job-name=enfilade-sweep
#SBATCH --array=1-8
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --output=shard-%a.log
set -euo pipefail

exec enfilade sweep "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "shard-$SLURM_ARRAY_TASK_ID.csv"
