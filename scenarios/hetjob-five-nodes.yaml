version: 1
title: The small hetjob that was not backfilled
summary: >-
  A case from the slurm-users list, 2018. A hetjob is a job in several parts that must all start
  together. Hetjob 2 runs on three of five nodes, and hetjob 5 waits for three. Hetjob 8 wants
  two nodes for two minutes, and two are idle. Why does it not start?
release: "22.05"
start: 2026-01-05T09:00:00
now: 60s
config: |
  NodeName=n[1-5] CPUs=48 Sockets=2 CoresPerSocket=24 RealMemory=96000
  PartitionName=batch Nodes=ALL Default=YES OverSubscribe=EXCLUSIVE
  SelectType=select/cons_tres
  SelectTypeParameters=CR_Core
  FirstJobId=2
timeline:
  - {at: 0s, user: u1, do: "sbatch -n6 -c2 -t 15 : -n6 -c2 -t 15 : -n6 -c2 -t 15", runs: 60s}
  - {at: 0s, user: u1, do: "sbatch -n6 -c2 -t 15 : -n6 -c2 -t 15 : -n6 -c2 -t 15", runs: 60s}
  - {at: 5s, user: u1, do: "sbatch -n1 -t 2 : -n1 -t 1", runs: 20s}
