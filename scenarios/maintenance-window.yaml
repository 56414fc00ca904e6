version: 1
title: A limit that runs into a maintenance
summary: >-
  The whole cluster closes for maintenance from 12:00 to 13:00. Jobs 2 and 3 each need an hour and
  a half of work, and nodes are idle. One starts at once, and the other waits four hours. Why?
start: 2026-01-05T09:00:00
now: 30s
config: |
  NodeName=n[1-4] CPUs=4
  PartitionName=batch Nodes=ALL Default=YES
  SelectType=select/linear
timeline:
  - {at: 0s, do: "scontrol create reservation ReservationName=maint StartTime=12:00 Duration=60 Nodes=ALL Flags=MAINT Users=root"}
  - {at: 5s,  user: u1, do: "sbatch -N1 -t 2:30:00", runs: 2h}
  - {at: 10s, user: u2, do: "sbatch -N2 -t 4:00:00", runs: 1h30m}
  - {at: 20s, user: u3, do: "sbatch -N1 -t 2:00:00", runs: 1h30m}
