version: 1
title: Draining a node under Maui
summary: >-
  Job 5 wants all of wn03, to reboot it, and goes to the top of the queue. Maui reserves the node for
  it. Until then a short job may still use the idle processors there, and a long one may not.
scheduler: maui
start: 2026-01-05T09:00:00
now: 20m
config: |
  BACKFILLPOLICY        FIRSTFIT
  NODEALLOCATIONPOLICY  MINRESOURCE
  CLASSWEIGHT           1
  CLASSCFG[admin]       PRIORITY=100000
nodes: |
  wn01 np=4
  wn02 np=4
  wn03 np=4
queues: |
  create queue batch
  create queue admin
  set server default_queue = batch
timeline:
  - {at: 0s, user: u1, do: "qsub -l nodes=1:ppn=2,walltime=2:00:00"}
  - {at: 0s, user: u1, do: "qsub -l nodes=1:ppn=2,walltime=20:00"}
  - {at: 0s, user: u2, do: "qsub -l nodes=1:ppn=4,walltime=50:00"}
  - {at: 0s, user: u2, do: "qsub -l nodes=1:ppn=4,walltime=1:10:00"}
  - {at: 5m, user: root, do: "qsub -q admin -N reboot -l nodes=wn03:ppn=4,walltime=15:00"}
  - {at: 8m, user: u3, do: "qsub -l nodes=1:ppn=2,walltime=2:00:00", repeat: 2}
  - {at: 9m, user: u4, do: "qsub -l nodes=1:ppn=2,walltime=40:00"}
