#!/usr/bin/env bash
# Spreads a championship over a Slurm cluster: an array of shards, and then a job that merges them.
#
#     slurm.sh SHARDS SETTINGS.toml OUT
#
# Run it on the login node, with gomoku on PATH and all the files on a shared disk. If a shard is
# cut off, run it again: finished games are kept. SBATCH_PARTITION and the like are honoured.
#SBATCH --job-name=gomoku
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --hint=nomultithread
#SBATCH --mem-per-cpu=2500M
#SBATCH --time=12:00:00
set -euo pipefail

if [[ $# -eq 4 ]]; then
    role=$1
    shift
elif [[ $# -eq 3 ]]; then
    role=submit
else
    echo "usage: $0 SHARDS SETTINGS.toml OUT" >&2
    exit 2
fi
shards=$1 settings=$2 out=$3

case $role in
    submit)
        array=$(sbatch --parsable --array="1-$shards" "$0" play "$@")
        sbatch --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes --cpus-per-task=1 \
            "$0" merge "$@"
        ;;
    play)
        gomoku championship --config "$settings" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
            --out "$out/shard-$SLURM_ARRAY_TASK_ID"
        ;;
    merge)
        gomoku merge "$out"/shard-* --config "$settings" --out "$out/results"
        ;;
esac
