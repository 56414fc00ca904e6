version: 1
title: Who may overtake?
summary: >-
  Five jobs on five nodes, under EASY backfilling. Job 4 slips ahead without delaying job 2, the head
  of the queue, but job 3 pays for it. Compare this with first come, first served, where nobody
  overtakes, and with conservative backfilling, where nobody is delayed.
scheduler: easy
start: 2026-01-05T09:00:00
now: 6m
config: |
  NodeName=n[1-5] CPUs=1
  PartitionName=batch Nodes=ALL Default=YES
timeline:
  - {at: 0s, user: u1, do: "sbatch -n3 -t 60"}
  - {at: 2m, user: u2, do: "sbatch -n4 -t 40"}
  - {at: 4m, user: u3, do: "sbatch -n5 -t 30"}
  - {at: 6m, user: u4, do: "sbatch -n1 -t 120"}
  - {at: 8m, user: u5, do: "sbatch -n1 -t 45"}
