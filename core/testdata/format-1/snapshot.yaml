# Version 1 of the format, as people have stored it. This must open for ever: never edit it.
version: 1
start: 2026-03-02
now: 1h
config: |
  NodeName=n[1-3] CPUs=4
  PartitionName=batch Nodes=ALL Default=YES
snapshot:
  assumed: [time limits]
  jobs:
    - {id: 20, user: ann, do: "sbatch -N2 -n7 -t 120", submitted: 0s, started: 10m, nodes: "n[1-2]", cpus: [4, 3]}
    - {id: 21, do: "sbatch -n4 -t 120", submitted: 0s, started: 20m, nodes: n3, cpus: 4, stand_in: true}
    - {id: 22, user: bob, do: "sbatch -N3 --exclusive -t 30", submitted: 30m, priority: 900, reason: Resources, expected: 2h20m}
    - {id: "23_[1-2]", user: cy, do: "sbatch -n4 -t 30", submitted: 40m, priority: 800, reason: Priority, expected: none}
