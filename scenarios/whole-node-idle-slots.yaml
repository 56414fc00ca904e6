version: 1
title: Idle slots behind whole-node jobs
summary: >-
  Job 6 needs one processor of wn01, and two are idle. But two whole-node jobs are stuck above it,
  which closes Maui's priority pass, and a defect of its backfill hides the idle processors. Adding
  CLASSCFG[mcore] MAXIJOB=1 cures it.
scheduler: maui
start: 2026-01-05T09:00:00
now: 15m
config: |
  BACKFILLPOLICY    FIRSTFIT
  RESERVATIONDEPTH  1
nodes: |
  wn01 np=4 sing
  wn02 np=4 mult
queues: |
  create queue grid
  set queue grid resources_default.neednodes = sing
  create queue mcore
  set queue mcore resources_default.neednodes = mult
  set server default_queue = grid
timeline:
  - {at: 0s,  user: u1, do: "qsub -l nodes=1,walltime=1:30:00"}
  - {at: 0s,  user: u2, do: "qsub -q mcore -l nodes=1:ppn=4,walltime=2:00:00"}
  - {at: 5m,  user: u1, do: "qsub -l nodes=1,walltime=1:30:00"}
  - {at: 10m, user: u2, do: "qsub -q mcore -l nodes=1:ppn=4,walltime=40:00", repeat: 2}
  - {at: 15m, user: u1, do: "qsub -l nodes=1,walltime=1:30:00"}
