# The reasons that are not a limit's (limits.go has those). A code is a page's address: never change one.
# A wording in "printed" is looked for before any code, and the first entry that has it wins.

- code: Resources
  family: Waiting for a turn
  title: It is next, and the nodes are busy
  meaning: >-
    The job is at the front of the line, and what it asks for is not all free at once. Nodes that you
    see idle may be part of what is being collected for it, or may lack the memory or GPUs that it needs.
  waiting: Yes. It starts when enough running jobs have ended, unless a job with a higher priority arrives first.
  user: Usually nothing. Fewer nodes, CPUs or memory may fit in what is free now.
  admin: Check that no nodes are down or drained, and that bf_window is as long as the longest time limit, so that the job is sure of its nodes.
  look: [squeue --start -j JOBID, sinfo -N -l]
  job: "2"
  timeline: [0s ben sbatch -N3 --exclusive -t 30, 5s ana sbatch -N2 --exclusive -t 20]

- code: Priority
  family: Waiting for a turn
  title: Other jobs are ahead of it
  meaning: >-
    A job with a higher priority is waiting in the same partition. Yours may still go first if it is
    sure to end before that job needs the nodes; this is called backfill. The code says nothing of
    whether yours would fit, so other causes can hide behind it.
  waiting: Yes, as the jobs ahead start. New jobs with a higher priority can still get in front.
  user: Ask for no more time than the job needs. A short limit lets it slip into a gap.
  admin: Look at the priority weights, and at whether backfill gets this far down the queue (bf_max_job_test, bf_max_job_user).
  look: [sprio -l -j JOBID, squeue --start -j JOBID, sdiag]
  job: "3"
  timeline: [0s ben sbatch -N3 --exclusive -t 30, 5s eva sbatch -N4 --exclusive -t 20, 10s ana sbatch -N1 --exclusive -t 45]

- code: None
  family: Waiting for a turn
  title: The scheduler has not looked at it yet
  meaning: The job was just submitted or changed, or its last reason has just cleared, and no round of the scheduler has reached it since.
  waiting: Yes, usually within a minute. It then starts or gets another reason.
  user: Look again in a minute.
  admin: If jobs keep this for long, the schedulers do not get far enough. Check default_queue_depth, sched_interval and the cycle times in sdiag.
  look: [scontrol show job JOBID, sdiag]
  job: "2"
  now: 6s
  timeline: [4s ben sbatch -N2 --exclusive -t 30, 6s ana sbatch -N2 --exclusive -t 20]

- code: Licenses
  family: Waiting for a turn
  title: The software licences are in use
  meaning: The job asks for licences (-L), and too few are left beside those that running jobs hold or a reservation sets aside.
  waiting: Yes, as the jobs that hold them end. Unless bf_licenses is set, jobs that want fewer can keep overtaking it.
  user: Ask for only as many licences as the job uses.
  admin: Set bf_licenses, so that backfill keeps licences for waiting jobs as it keeps nodes.
  look: [scontrol show licenses, 'squeue -O JobID,State,Licenses']
  job: "2"
  config: Licenses=matlab:2
  timeline: ["0s ben sbatch -n4 -L matlab:2 -t 30", "5s ana sbatch -n4 -L matlab:1 -t 20"]

- code: ReservedForMaintenance
  printed: ["ReqNodeNotAvail, Reserved for maintenance", Reserved for maintenance]
  family: Nodes that are not available
  title: It would run into a maintenance
  meaning: >-
    All the nodes that the job could use are reserved from some time on, and by its time limit it might
    still be running then. Slurm cannot know that the job will finish early, so nodes stay idle.
  waiting: Yes, but only when the reservation is over.
  user: If the work fits before the reservation, cut the time limit so that it ends in time. The job can then start at once.
  admin: Tell users when the maintenance begins. Reserve only the nodes that it touches.
  look: [scontrol show reservation, squeue --start -j JOBID]
  job: "1"
  timeline:
    - 0s root scontrol create reservation ReservationName=maint StartTime=10:00 Duration=60 Nodes=ALL Flags=MAINT Users=root
    - 5s ana sbatch -N2 --exclusive -t 90

- code: MayBeReserved
  printed: ["ReqNodeNotAvail, May be reserved for other job", May be reserved for other job]
  family: Nodes that are not available
  title: A reservation has nodes that it needs
  meaning: No node is down, but the job needs some that a reservation holds now, or will hold before the job's time limit is up.
  waiting: Yes, when the reservation ends. One that recurs can keep a long job out for ever.
  user: Ask for fewer nodes, drop --nodelist, or cut the time limit to end before the reservation. If the reservation is meant for you, name it with --reservation.
  admin: Check that the reservation is still wanted, and that it is no larger than it must be.
  look: [scontrol show reservation, sinfo -T]
  job: "1"
  timeline:
    - 0s root scontrol create reservation ReservationName=course StartTime=now Duration=60 Nodes=n[3-4] Users=ben
    - 5s ana sbatch -w n3 --exclusive -t 20

- code: ReqNodeNotAvail
  printed: ["ReqNodeNotAvail, UnavailableNodes:…"]
  family: Nodes that are not available
  title: It needs nodes that are out of service
  meaning: >-
    The job cannot do without some node that is down, drained or reserved. The list after
    UnavailableNodes can name every such node of the partition, even those that the job does not need.
  waiting: Only if someone returns the nodes to service.
  user: Drop --nodelist, or a --constraint that only those nodes meet.
  admin: Mend the nodes and resume them with “scontrol update NodeName=NODE State=RESUME”.
  look: [sinfo -R, scontrol show job JOBID]
  job: "1"
  timeline: [0s root scontrol update NodeName=n4 State=DOWN Reason=disk, 5s ana sbatch -w n4 --exclusive -t 20]

- code: NodesDownOrReserved
  printed: ["Nodes required for job are DOWN, DRAINED or reserved for jobs in higher priority partitions"]
  family: Nodes that are not available
  title: Too few nodes are left for it
  meaning: >-
    The partition has fewer usable nodes than the job needs. Either nodes are down or drained, or a job
    in another partition that shares them is ahead in line. In the second case nothing is broken.
  waiting: Yes if another partition's job is the cause. If nodes are out of service, only when they return.
  user: Ask for fewer nodes, or just wait if sinfo shows none down.
  admin: Resume the nodes that are mended. Where partitions overlap, check their PriorityTier.
  look: [sinfo -R, 'squeue -t PD --sort=-p']
  job: "1"
  timeline: [0s root scontrol update NodeName=n4 State=DRAIN Reason=disk, 5s ana sbatch -N4 --exclusive -t 20]

- code: Reservation
  family: Told to wait
  title: Its reservation has not begun
  meaning: The job names a reservation (--reservation) that is not active yet, or that has no nodes.
  waiting: Yes, when the reservation begins.
  user: Wait, or let the job run outside it with “scontrol update JobId=JOBID Reservation=”.
  admin: Check the reservation's start time and nodes.
  look: [scontrol show reservation]
  job: "1"
  timeline:
    - 0s root scontrol create reservation ReservationName=course StartTime=09:30 Duration=60 Nodes=n[3-4] Users=ana
    - 5s ana sbatch --reservation=course -N2 --exclusive -t 20

- code: Dependency
  family: Told to wait
  title: It waits for another job
  meaning: The job was submitted with --dependency, and the job that it names has not yet started, ended or succeeded, whichever was asked. Until then it is not in line.
  waiting: Yes, unless the other job is itself stuck. Follow the chain to its first job.
  user: Find out why the other job waits. To drop the dependency, type “scontrol update JobId=JOBID Dependency=”.
  admin: Nothing.
  look: ['squeue -j JOBID -o "%i %E"']
  job: "2"
  timeline: [0s ana sbatch -N2 --exclusive -t 30, "5s ana sbatch -d afterok:1 -N1 --exclusive -t 20"]

- code: DependencyNeverSatisfied
  family: Told to wait
  title: It waits for something that can no longer happen
  meaning: The job that it depends on ended the wrong way. Most often that job had to succeed (afterok), and it failed, ran out of time or was cancelled.
  waiting: No. It stays in the queue until someone cancels or changes it.
  user: Mend and rerun the first job, and submit this one again. If it can do without, type “scontrol update JobId=JOBID Dependency=”.
  admin: With DependencyParameters=kill_invalid_depend, Slurm cancels such jobs by itself.
  look: ['squeue -j JOBID -o "%i %E"', 'sacct -j OTHER_JOBID -o JobID,State,ExitCode']
  job: "2"
  now: 5m
  timeline: [0s ana sbatch -N2 --exclusive -t 10 => 3m 1, "5s ana sbatch -d afterok:1 -N1 --exclusive -t 20"]

- code: BeginTime
  family: Told to wait
  title: Its earliest start has not come
  meaning: The job was given a time before which it may not begin (--begin). A job that has been requeued also shows this, for about two minutes.
  waiting: Yes. At that time it joins the line, which does not mean that it starts then.
  user: To let it go now, type “scontrol update JobId=JOBID StartTime=now”.
  admin: If nobody asked for a begin time, look in the controller's log for why the job was requeued.
  look: [scontrol show job JOBID]
  job: "1"
  timeline: [5s ana sbatch --begin=09:30 -N2 --exclusive -t 20]

- code: JobArrayTaskLimit
  family: Told to wait
  title: Its array is running as many tasks as it may
  meaning: The array was submitted with a cap, such as the 2 in --array=1-6%2, and that many of its tasks are running.
  waiting: Yes. One task may start for each that ends.
  user: To raise the cap, type “scontrol update JobId=ARRAY_ID ArrayTaskThrottle=N”. 0 lifts it.
  admin: Nothing.
  look: [scontrol show job JOBID, squeue -r -j JOBID]
  job: "1_3"
  timeline: [5s ana sbatch --array=1-4%2 --exclusive -t 20]

- code: Cleaning
  family: Told to wait
  title: Its last run is being cleared away
  meaning: The job was requeued, and the nodes of its earlier run have not finished cleaning up after it.
  waiting: Yes, usually in seconds. It then shows BeginTime for a short while.
  user: Nothing, unless it lasts. Then tell the support staff.
  admin: Look for a node that is stuck in COMPLETING, or an epilog that hangs.
  look: [scontrol show job JOBID, scontrol completing]
  kin: BeginTime

- code: JobHeldUser
  family: On hold
  title: You have put it on hold
  meaning: The job was submitted with --hold, or held with scontrol. Workflow tools often do this on your behalf. The scheduler ignores it.
  waiting: No. It must be released.
  user: Type “scontrol release JOBID”.
  admin: Nothing. The owner can release it.
  look: [scontrol show job JOBID]
  job: "1"
  timeline: [5s ana sbatch --hold -N2 --exclusive -t 20]

- code: JobHeldAdmin
  family: On hold
  title: An administrator has put it on hold
  meaning: An administrator held the job, and its owner cannot undo that. The scheduler ignores it.
  waiting: No. An administrator must release it.
  user: Ask the support staff why it was held.
  admin: Type “scontrol release JOBID”. A hold made with “scontrol uhold” is one that the owner may release.
  look: [scontrol show job JOBID]
  job: "2"
  timeline: [0s ben sbatch -N4 --exclusive -t 1, 5s ana sbatch -N2 --exclusive -t 20, 20s root scontrol hold 2]

- code: JobHoldMaxRequeue
  family: On hold
  title: It was requeued too often
  meaning: The job has been put back in the queue more often than the site allows, so Slurm holds it and stops trying.
  waiting: No. It must be released.
  user: Ask the support staff why it keeps being requeued. Then release it with “scontrol release JOBID”, or submit it again.
  admin: Find the node or prolog that keeps failing, in the controller's log. MaxBatchRequeue sets how many times are allowed.
  look: [scontrol show job JOBID, 'sacct -D -j JOBID -o JobID,State,NodeList']
  kin: JobHeldUser

- code: LaunchFailedRequeuedHeld
  printed: [launch failed requeued held]
  family: On hold
  title: A node failed to launch it
  meaning: The job was given nodes, but could not be started on them. Slurm put it back in the queue and held it. The fault is usually the node's.
  waiting: No. It must be released.
  user: Try “scontrol release JOBID”. If it comes back, tell the support staff.
  admin: Read slurmd's log on the job's first node, and check the prolog and the user's account there.
  look: [scontrol show job JOBID, 'sacct -D -j JOBID -o JobID,State,NodeList']
  kin: JobHeldUser

- code: ReservationDeleted
  printed: [Reservation … was deleted]
  family: On hold
  title: Its reservation is gone
  meaning: The reservation that the job names ended before the job could start, so Slurm has put the job on hold.
  waiting: No.
  user: Type “scontrol update JobId=JOBID Reservation=” and then “scontrol release JOBID”, or submit it again.
  admin: With the flag NO_HOLD_JOBS_AFTER, a reservation's leftover jobs become ordinary ones.
  look: [scontrol show job JOBID, scontrol show reservation]
  job: "2"
  now: 11m
  timeline:
    - 0s root scontrol create reservation ReservationName=course StartTime=now Duration=10 Nodes=n[3-4] Users=ana,ben
    - 5s ben sbatch --reservation=course -N2 --exclusive -t 10
    - 10s ana sbatch --reservation=course -N2 --exclusive -t 5

- code: InvalidAccount
  family: On hold
  title: Its account is no longer valid
  meaning: Since the job was submitted, its owner has been taken out of its account, or the account has been removed.
  waiting: No.
  user: Submit it again under an account that you belong to.
  admin: Add the user to the account again, if the removal was a mistake.
  look: ['sacctmgr show assoc user=$USER format=Account,Partition,QOS']
  job: "1"
  config: &accounting |
    AccountingStorageType=accounting_storage/slurmdbd
    AccountingStorageEnforce=limits,qos
  timeline:
    - 0s root sacctmgr -i add account lab
    - 0s root sacctmgr -i add user ana account=lab
    - 5s ana sbatch --begin=09:01 -N2 --exclusive -t 20
    - 20s root sacctmgr -i delete user ana

- code: InvalidQOS
  family: On hold
  title: Its QOS is no longer valid
  meaning: Since the job was submitted, its QOS (its class of service) has been removed, or its owner has lost the right to use it.
  waiting: No.
  user: Move it to a QOS that you may use, with “scontrol update JobId=JOBID QOS=NAME”, or submit it again.
  admin: Give the user the QOS again, if the change was a mistake.
  look: ['sacctmgr show assoc user=$USER format=Account,QOS%40']
  job: "1"
  config: *accounting
  timeline:
    - 0s root sacctmgr -i add qos fast
    - 0s root sacctmgr -i add account lab
    - 0s root sacctmgr -i add user ana account=lab qos=normal,fast
    - 5s ana sbatch --qos=fast --begin=09:01 -N2 --exclusive -t 20
    - 20s root sacctmgr -i modify user ana set qos=normal

- code: BadConstraints
  family: Against the rules of its partition
  title: No nodes can meet its request any more
  meaning: The job was possible when it was submitted, but the cluster has changed, and no set of nodes in its partition now has all that it asks for.
  waiting: No.
  user: Change its --constraint, its size or its partition, or submit it again.
  admin: Check whether the nodes or features were taken away on purpose.
  look: [scontrol show job JOBID, 'sinfo -N -o "%N %P %c %m %f %G"']
  job: "1"
  config: |
    NodeName=fat1 CPUs=4 RealMemory=65536 Features=bigmem
    PartitionName=batch Nodes=ALL Default=YES
  timeline: [5s ana sbatch -C bigmem --begin=09:01 --exclusive -t 20, "20s root scontrol update PartitionName=batch Nodes=n[1-4]"]

- code: PartitionTimeLimit
  family: Against the rules of its partition
  title: Its time limit is longer than the partition allows
  meaning: The job asks for more time than its partition's MaxTime. Slurm accepts such a job, and then never starts it.
  waiting: No.
  user: Cut the limit with “scontrol update JobId=JOBID TimeLimit=TIME”, or move the job to a partition for long jobs.
  admin: With EnforcePartLimits=ALL such jobs are refused at once, which users notice.
  look: ['sinfo -o "%P %l"', 'squeue -j JOBID -o "%i %P %l"']
  job: "1"
  config: PartitionName=batch Nodes=ALL Default=YES MaxTime=60
  timeline: [5s ana sbatch -N2 --exclusive -t 90]

- code: PartitionNodeLimit
  family: Against the rules of its partition
  title: Its node count is outside what the partition allows
  meaning: The job asks for more nodes than its partition has or allows (MaxNodes), or for fewer than it demands (MinNodes).
  waiting: No.
  user: Change the count with “scontrol update JobId=JOBID NumNodes=N-N”, or use another partition.
  admin: With EnforcePartLimits=ALL such jobs are refused at once, which users notice.
  look: ['sinfo -o "%P %D %s"', scontrol show partition]
  job: "1"
  config: PartitionName=batch Nodes=ALL Default=YES MaxNodes=2
  timeline: [5s ana sbatch -N3 --exclusive -t 20]

- code: PartitionConfig
  family: Against the rules of its partition
  title: It does not fit its partition
  meaning: The job asks for more CPUs than the whole partition has, or has lost its access to it. For a moment after submission, any broken rule of a partition reads like this.
  waiting: No. It may turn into a more exact reason.
  user: Compare the request with the partition's size and limits. Ask for less, or use another partition.
  admin: With EnforcePartLimits=ALL such jobs are refused at once, which users notice.
  look: [scontrol show partition, scontrol show job JOBID]
  job: "1"
  timeline: [5s ana sbatch -n20 -t 20]

- code: PartitionDown
  family: Against the rules of its partition
  title: Its partition is down
  meaning: An administrator has set the partition DOWN. It still accepts jobs, and starts none.
  waiting: Yes, once an administrator opens it again. Slurm does not know when that will be.
  user: Look for an announcement, or move the job with “scontrol update JobId=JOBID Partition=NAME”.
  admin: Type “scontrol update PartitionName=NAME State=UP”.
  look: ['sinfo -o "%P %a"']
  job: "1"
  timeline: [0s root scontrol update PartitionName=batch State=DOWN, 5s ana sbatch -N2 --exclusive -t 20]

- code: PartitionInactive
  family: Against the rules of its partition
  title: Its partition is inactive
  meaning: An administrator has set the partition INACTIVE since the job was submitted. It neither accepts jobs nor starts them.
  waiting: Only if an administrator opens it again. It may have been retired.
  user: Move the job with “scontrol update JobId=JOBID Partition=NAME”.
  admin: Type “scontrol update PartitionName=NAME State=UP”, or move its jobs elsewhere.
  look: ['sinfo -a -o "%P %a"']
  job: "1"
  timeline: [5s ana sbatch --begin=09:01 -N2 --exclusive -t 20, 20s root scontrol update PartitionName=batch State=INACTIVE]

- code: MaxMemPerLimit
  family: Against the rules of its partition
  title: It asks for more memory than the partition allows
  meaning: The job's memory on each node is above MaxMemPerNode. New jobs like that are refused, so the limit or the job has changed since it was submitted.
  waiting: No.
  user: Ask for less with “scontrol update JobId=JOBID MinMemoryNode=MB”, or use another partition.
  admin: Check MaxMemPerNode, of the partition and of the cluster.
  look: [scontrol show partition, 'squeue -j JOBID -o "%i %m"']
  job: "1"
  timeline: [5s ana sbatch --mem=12G -c4 --begin=09:01 -t 20, 20s root scontrol update PartitionName=batch MaxMemPerNode=8192]

- code: QOSNotAllowed
  printed: ["Job's QOS not permitted to use this partition …"]
  family: Against the rules of its partition
  title: Its QOS may not use the partition
  meaning: The partition takes only some QOS (classes of service), by AllowQos or DenyQos, and the job's is not among them.
  waiting: No.
  user: Change the job's QOS or its partition, so that they go together.
  admin: With EnforcePartLimits=ALL such jobs are refused at once, which users notice.
  look: [scontrol show partition, 'sacctmgr show assoc user=$USER format=Account,QOS%40']
  job: "1"
  config: |
    PartitionName=batch Nodes=ALL Default=YES AllowQos=fast
    AccountingStorageType=accounting_storage/slurmdbd
    AccountingStorageEnforce=limits,qos
  timeline:
    - 0s root sacctmgr -i add qos fast
    - 0s root sacctmgr -i add account lab
    - 0s root sacctmgr -i add user ana account=lab qos=normal,fast
    - 5s ana sbatch --qos=normal -N2 --exclusive -t 20

- code: AccountNotAllowed
  printed: ["Job's account not permitted to use this partition …"]
  family: Against the rules of its partition
  title: Its account may not use the partition
  meaning: The partition takes only some accounts, by AllowAccounts or DenyAccounts, and the job's is not among them.
  waiting: No.
  user: Use another partition, or another account of yours.
  admin: Add the account to the partition's list. With EnforcePartLimits=ALL such jobs are refused at once.
  look: [scontrol show partition, 'sacctmgr show assoc user=$USER format=Account']
  job: "1"
  config: |
    PartitionName=batch Nodes=ALL Default=YES AllowAccounts=physics
    PartitionName=open Nodes=n[3-4]
    AccountingStorageType=accounting_storage/slurmdbd
    AccountingStorageEnforce=limits
  timeline:
    - 0s root sacctmgr -i add account lab,physics
    - 0s root sacctmgr -i add user ana account=lab
    - 5s ana sbatch -N2 --exclusive -t 20

- code: QOSUsageThreshold
  family: Limits of a QOS
  title: Your fair share is too low for this QOS
  meaning: The job's QOS (its class of service) is open only to those whose fair share is above a threshold, and recent use has taken yours below it.
  waiting: Yes, as past use fades or others use more. That can take days.
  user: Move the job to a QOS that has no threshold.
  admin: Lower the QOS's UsageThreshold, or give the account more shares.
  look: [sshare -l -u $USER, 'sacctmgr show qos format=Name,UsageThreshold']
  job: "2"
  now: 7m
  config: *accounting
  timeline:
    - 0s root sacctmgr -i add account lab
    - 0s root sacctmgr -i add user ana,ben account=lab
    - 5s ana sbatch -N2 --exclusive -t 20
    - 310s root sacctmgr -i modify qos normal set UsageThreshold=0.5
    - 320s ana sbatch -N2 --exclusive -t 20

- code: Idle
  scheduler: maui
  family: Maui
  title: It is in line
  meaning: In showq's list of idle jobs, the job is eligible, and waits for processors or for its turn. Only the first few such jobs (RESERVATIONDEPTH) have processors kept for them.
  waiting: Yes, as running jobs end and its priority grows.
  user: Ask for no more walltime than the job needs. showbf tells what could start at once.
  admin: A greater RESERVATIONDEPTH protects more of the waiting jobs.
  look: [checkjob -v JOBID, showstart JOBID, showbf]
  job: "2"
  timeline: ["0s ben qsub -l nodes=1:ppn=4,walltime=0:30:00", "5s ana qsub -l nodes=2:ppn=4,walltime=0:20:00"]

- code: Blocked
  scheduler: maui
  family: Maui
  title: It is over a limit
  meaning: >-
    The job's user, group or class has reached MAXJOB, MAXPROC or MAXIJOB. showq lists it among the
    blocked jobs, though its state still reads Idle. Time spent blocked earns no priority.
  waiting: Yes, as the jobs that count against the limit start or end, unless this job alone is over MAXPROC.
  user: Wait for your other jobs, or delete those that you no longer need.
  admin: Raise the limit, or give it a soft and a hard value, such as MAXJOB=2,4, so that idle processors can still be used.
  look: [diagnose -q, checkjob JOBID, showq -b]
  job: "2"
  config: USERCFG[DEFAULT] MAXJOB=1
  timeline: ["0s ana qsub -l nodes=1:ppn=4,walltime=0:30:00", "5s ana qsub -l nodes=1:ppn=4,walltime=0:20:00"]

- code: Deferred
  scheduler: maui
  family: Maui
  title: Maui found no time at which it could run
  meaning: The job asks for more than the working nodes can ever give, such as too many processors on one node, a missing feature or a node that is offline. Maui sets it aside for DEFERTIME, an hour by default, and then tries again.
  waiting: Only if nodes return to service meanwhile. After DEFERCOUNT tries it gets a batch hold.
  user: Compare the request with the nodes that exist, and ask for less.
  admin: Return the nodes to service, and end the wait with “releasehold -a JOBID”.
  look: [checkjob -v JOBID, pbsnodes -l]
  job: "1"
  timeline: [0s root pbsnodes -o wn2, "5s ana qsub -l nodes=2:ppn=4,walltime=0:20:00"]

- code: BatchHold
  scheduler: maui
  family: Maui
  title: Maui has given up on it
  meaning: The job has been deferred DEFERCOUNT times, or asks for something that the configuration forbids. Maui no longer tries it.
  waiting: No. An administrator must release it.
  user: Delete it, and submit a request that the nodes can meet.
  admin: Remove the cause, and type “releasehold -a JOBID”.
  look: [checkjob -v JOBID, diagnose -q]
  job: "1"
  now: 10m
  config: |
    DEFERTIME 00:02:00
    DEFERCOUNT 2
  timeline: [0s root pbsnodes -o wn2, "5s ana qsub -l nodes=2:ppn=4,walltime=0:20:00"]

- code: UserHold
  scheduler: maui
  family: Maui
  title: You have put it on hold
  meaning: The job was submitted with qsub -h, or held with qhold. Maui ignores it.
  waiting: No. It must be released.
  user: Type “qrls JOBID”.
  admin: Nothing. The owner can release it.
  look: [qstat -f JOBID, checkjob JOBID]
  job: "1"
  timeline: ["5s ana qsub -h -l nodes=1:ppn=4,walltime=0:20:00"]
