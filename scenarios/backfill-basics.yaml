version: 1
title: A short job slips ahead
summary: >-
  Job 2 needs all four nodes, so it waits for job 1 and one node stands idle. Jobs 3 and 4 would
  each fit on that node. Backfill lets only one of them jump the queue. Which, and why?
start: 2026-01-05T09:00:00
now: 30s
config: |
  NodeName=n[1-4] CPUs=4
  PartitionName=batch Nodes=ALL Default=YES
  SelectType=select/linear
timeline:
  - {at: 0s,  user: u1, do: "sbatch -N3 -t 60"}
  - {at: 10s, user: u2, do: "sbatch -N4 -t 40"}
  - {at: 15s, user: u3, do: "sbatch -N1 -t 75", runs: 30m}
  - {at: 20s, user: u4, do: "sbatch -N1 -t 45", runs: 40m}
