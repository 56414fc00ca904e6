# Version 1 of the format, as people have stored it. This must open for ever: never edit it.
version: 1
title: Every key
summary: A scenario that uses all that version 1 has for Slurm.
scheduler: slurm
release: "22.05"
start: 2026-03-02T08:00:00
now: 2m
config: |
  NodeName=n[1-4] CPUs=4
  PartitionName=batch Nodes=ALL Default=YES
  SelectType=select/cons_tres
  SelectTypeParameters=CR_CPU
  AccountingStorageType=accounting_storage/slurmdbd
  SchedulerParameters=bf_interval=30
model: {backfill_job_cost: 100ms, bf_continue: resume, hetjob: replan}
usage:
  - {user: ann, account: lab, cpu_time: 500h}
notes: [A note., Another note.]
timeline:
  - {at: 0, do: "sacctmgr -i add account lab"}
  - {at: 0, do: "sacctmgr -i add user ann account=lab"}
  - {at: 0s, user: ann, do: "sbatch -N3 --exclusive -t 60", runs: 45m, exit: 3, id: 7, waited: 5s}
  - at: 10s
    user: bob
    do: sbatch
    script: |
      #!/bin/sh
      #SBATCH -N4 --exclusive
      #SBATCH -t 60
  - &small {at: "0:01:30", do: "sbatch -t 5", repeat: 2, every: 5s}
  - *small
  - {at: 1-00:00:00, do: "sbatch -t 10 : -t 10", runs: [1m, 2m]}
lesson:
  precision: 1m
  view: [0s, 3h]
  controls:
    - name: limit
      label: Ann's time limit
      replace: "-t 60"
      choices: [{label: long}, {label: short, with: "-t 10"}]
    - name: world
      choices:
        - label: as it is
        - {label: older, release: "17.11", set: [bf_interval=60]}
        - {label: simpler, scheduler: fcfs, add: [{at: 1m, do: "sbatch -t 1"}]}
  steps:
    - title: Who waits
      at: 2m
      job: 8
      view: [0s, 2h]
      say: Job 8 needs every node.
      check: start 8 > 8:30
    - at: 30s
      decision: backfill begins
      ask: Will it start before half past eight?
      answers:
        - {say: "Yes", if: start 8 < 8:30}
        - {say: "No", if: [start 8 > 8:30]}
    - say: Start it sooner.
      given: {limit: long, world: as it is}
      turn: [limit]
      goal: [{say: Job 8 starts before half past eight., if: start 8 < 8:30}]
      solved: The first job was cut short.
      then: [{say: It still waits., if: start 8 > 8:30}]
    - say: Here are three worlds.
      compare: world
