# How to read what `oc get` and `oc describe` print. This is not a rule file. OpenShift's own kinds come
# first, and all others are under `kinds`.

# The first entry whose column is in a table's heading decides the kind. If the entry has withAnyOf,
# the heading must have one of those columns too, or else the entry does not count. Other kinds have such
# columns too, so a command that asks for one of those wins unless the heading has all of `certainWith`.
headings:
- {column: UPDATING, kind: MachineConfigPool, withAnyOf: [PROGRESSING, UPDATED], certainWith: [CONFIG, UPDATED]}
- {column: DISPLAY, kind: ClusterServiceVersion, withAnyOf: [VERSION, REPLACES, PHASE], certainWith: [REPLACES]}
- {column: INSTALLED BUNDLE, kind: ClusterExtension, withAnyOf: [PROGRESSING, UPDATED], certainWith: [INSTALLED]}
- {column: STATUS, kind: ClusterVersion, withAnyOf: [PROGRESSING, UPDATED], certainWith: [VERSION, SINCE]}
- {column: FAILING, kind: ClusterOperator, withAnyOf: [AVAILABLE, PROGRESSING, UPDATED], certainWith: [VERSION, SINCE]}
- {column: DEGRADED, kind: ClusterOperator, withAnyOf: [AVAILABLE, PROGRESSING, UPDATED], certainWith: [VERSION, SINCE]}

# The first layout that fits reads a row. Runs of spaces in the row count as one space.
#
#   columns    the columns after NAME
#   cells      a regular expression for the row after its name, with one group for each column
#   ifName     with no heading of its kind, the row is of this kind only if its name matches this
#   ifCells    and the rest of the row matches this
#   ifCommand  whether a command that asks for this kind is enough in place of those two
#
# The expressions may use {status}, {age}, {phase} and {csvName}, none of which captures a group.
rows:
- kind: MachineConfigPool
  columns: [CONFIG, UPDATED, UPDATING, DEGRADED, MACHINECOUNT, READYMACHINECOUNT, UPDATEDMACHINECOUNT,
    DEGRADEDMACHINECOUNT]
  cells: '(?:(\S++) )?({status}) ({status}) ({status})(?: (\d++) (\d++) (\d++) (\d++)(?: \S++)?)?'
  ifCells: 'rendered-(?s:.*)|.*(?: \d++){4}(?: \S++)?'
- kind: ClusterOperator
  columns: [VERSION, AVAILABLE, PROGRESSING, DEGRADED, SINCE, MESSAGE]
  cells: '(?:(v?\d\S*+|<none>) )?({status}) ({status}) ({status})(?: ({age}|<unknown>|<invalid>)(?: (.*+))?)?'
  ifName: '(?!version$).*'
- kind: ClusterVersion
  columns: [VERSION, AVAILABLE, PROGRESSING, SINCE, STATUS]
  cells: '(?:(v?\d\S*+|<none>) )?({status}) ({status}) ({age}|<unknown>|<invalid>)(?: (.*+))?'
  ifName: version
- kind: ClusterExtension
  columns: [BUNDLE, VERSION, INSTALLED, PROGRESSING]
  cells: '(?:(\S++) (\d\S*+) )?({status}) ({status}) {age}'
  ifCells: '{csvName}(?: .*)?'
- kind: ClusterServiceVersion
  columns: [PHASE]
  cells: '(?:.* )?({phase})'
  ifName: '{csvName}'
  ifCommand: true

# The columns that hold a status, and the type of the condition in each.
conditions:
  AVAILABLE: Available
  DEGRADED: Degraded
  INSTALLED: Installed
  PROGRESSING: Progressing
  UPDATED: Updated
  UPDATING: Updating

# The columns that explanations use, and the field of the status in each.
details:
  MACHINECOUNT: machineCount
  UPDATEDMACHINECOUNT: updatedMachineCount
  DEGRADEDMACHINECOUNT: degradedMachineCount

# The headings of more than one word, for a table whose runs of spaces were lost.
longHeadings: [ACCESS MODES, ALLOWED DISRUPTIONS, HEALTH STATUS, LAST SCHEDULE, MAX UNAVAILABLE, MIN AVAILABLE,
  NODE SELECTOR, NOMINATED NODE, READINESS GATES, RECLAIM POLICY, SYNC STATUS]

# How the columns of any kind are read. Of the entries for one column, the first that fits counts. A column
# with no entry that holds True, False or Unknown is the condition of its name.
#
#   from           a regular expression for a column, or for a key of `describe`. A nested key is PARENT/KEY
#   is             a regular expression for its text; any text if it is left out
#   set            the signals that it shows. $0 is the text, and $1 the first group
#   sinceCreation  whether an object never comes back to this state, so that AGE says how long it has lasted
columns:
- {from: READY, is: '(\d+)/\1', set: {Ready: 'True'}}
- {from: READY, is: '0/\d+', set: {Ready: 'False'}}
- {from: READY, is: '\d+', set: {readyReplicas: $0}}
- {from: READY|READYTOUSE, is: '(?i){status}', set: {Ready: $0}}
- {from: READY|READYTOUSE, set: {Ready: Unknown}}
- {from: DESIRED|REPLICAS|INSTANCES, is: '\d+', set: {replicas: $0}}
- {from: SUSPEND|SUSPENDED|PAUSED, is: '(?i)true|false', set: {paused: $0}}
- {from: PHASE, is: .+, set: {phase: $0}}
- {from: PHASE, set: {phase: Unknown}}
- {from: STATUS|STATE, is: .+, set: {state: $0}}
- {from: STATUS|STATE, set: {state: Unknown}}
- {from: CONDITION, is: 'Pending|.*(Denied|Failed).*', set: {state: $0}}
- {from: HEALTH|HEALTH STATUS, is: .+, set: {reportedHealth: $0}}

# What is known of single kinds. All but `kind` is optional.
#
#   heading     the columns that identify its table. Of the kinds that fit, the one with the most counts
#   bareRow     its row with no heading: `columns` and `cells` are as under `rows`
#   described   a regular expression for a line that only its own `describe` has
#   conditions  a regular expression for "TYPE REASON" of a condition that identifies a fragment
#   readings    as under `columns`, which they replace for their own columns
kinds:
- {kind: ClusterVersion, conditions: '(RetrievedUpdates|ReleaseAccepted|ImplicitlyEnabledCapabilities) .*'}
- {kind: MachineConfigPool, conditions: '(NodeDegraded|RenderDegraded) .*'}
- {kind: ClusterExtension, conditions: 'Deprecated .*|Progressing Retrying'}
- kind: Node
  heading: [STATUS, ROLES, VERSION]
  bareRow: {columns: [STATUS, ROLES, AGE], cells: '((?:Ready|NotReady|Unknown)(?:,\w+)?) (\S+) ({age}) v\d.*'}
  described: '(Roles|Taints|Unschedulable):.*'
  conditions: '(Memory|Disk|PID)Pressure .*|Ready (Kubelet.*|NodeStatusUnknown)'
  readings:
  - {from: STATUS, is: 'Ready(,.*)?', set: {Ready: 'True'}}
  - {from: STATUS, is: 'NotReady(,.*)?', set: {Ready: 'False'}}
  - {from: STATUS, set: {Ready: Unknown}}
- {kind: CatalogSource, heading: [DISPLAY, TYPE, PUBLISHER]}
- kind: Subscription
  heading: [PACKAGE, SOURCE, CHANNEL]
  readings:
  - {from: PACKAGE, is: .+, set: {package: $0}}
  - {from: SOURCE, is: .+, set: {source: $0}}
  - {from: CHANNEL, is: .+, set: {channel: $0}}
- kind: InstallPlan
  heading: [CSV, APPROVAL, APPROVED]
  bareRow: {columns: [CSV, APPROVED], cells: '({csvName}) (?:Manual|Automatic) (true|false)'}
  conditions: Installed Install(Component|Check)Failed|BundleLookup.*
  readings:
  - {from: CSV, is: .+, set: {csvs: $0}}
  - {from: APPROVED, is: true|false, set: {approved: $0}}
- kind: Pod
  heading: [READY, STATUS, RESTARTS]
  bareRow: {columns: [READY, STATUS, AGE], cells: '(\d+/\d+) ([A-Z]\S+) \d+(?: \(\S+ ago\))? ({age})(?: .*)?'}
  described: '(QoS Class|Node-Selectors|Restart Count):.*'
  conditions: '(PodScheduled|ContainersReady) .*'
  readings:
  - {from: READY, is: '(\d+)/\1', set: {Ready: 'True'}}
  - {from: READY, set: {Ready: 'False'}}
  - {from: STATUS, is: Running|NotReady, set: {phase: Running, fault: Absent}}
  - {from: STATUS, is: Completed|Succeeded, set: {phase: Succeeded, fault: Absent}}
  - {from: STATUS, is: 'Pending|SchedulingGated|ContainerCreating|PodInitializing|Init:\d+/\d+', sinceCreation: true,
     set: {phase: Pending, Ready: 'False', fault: Absent}}
  - {from: STATUS|Status, is: Terminating.*, set: {terminating: 'True'}}
  - {from: STATUS, is: 'Unknown|', set: {phase: Unknown}}
  - {from: STATUS, is: '(?:Init:)?(.+)', set: {fault: $1}}
  - {from: Status, is: \w+, set: {phase: $0}}
  - {from: State/Reason, is: '(?!ContainerCreating|PodInitializing|Completed)\w+', set: {fault: $0}}
- kind: Deployment
  heading: [READY, UP-TO-DATE, AVAILABLE]
  bareRow: {columns: [READY, UP-TO-DATE, AVAILABLE, AGE], cells: '(\d+/\d+) (\d+) (\d+) ({age})(?: .*)?'}
  described: '(StrategyType|NewReplicaSet):.*|Replicas: \d+ desired \| \d+ updated.*'
  conditions: '\w+ (MinimumReplicas|NewReplicaSet|FoundNewReplicaSet|ReplicaSetUpdated)\w*'
  readings:
  - {from: READY, is: '(\d+)/\1', set: {readyReplicas: $1, replicas: $1, Available: 'True'}}
  - {from: READY, is: '0/(\d+)', set: {readyReplicas: '0', replicas: $1, Available: 'False'}}
  - {from: READY, is: '(\d+)/(\d+)', set: {readyReplicas: $1, replicas: $2}}
  - {from: UP-TO-DATE, is: '\d+', set: {updatedReplicas: $0}}
  - {from: AVAILABLE, is: '\d+', set: {availableReplicas: $0}}
  - {from: Replicas, is: '(\d+) desired \| (\d+) updated \| (\d+) total \| (\d+) available.*',
     set: {replicas: $1, updatedReplicas: $2, currentReplicas: $3, availableReplicas: $4}}
# Its description counts the pods that run, which need not be ready. So it can show only that some are missing.
- kind: StatefulSet
  described: 'Replicas: \d+ desired \| \d+ total'
  readings:
  - {from: READY, is: '(\d+)/(\d+)', set: {readyReplicas: $1, replicas: $2}}
  - {from: Replicas, is: '(\d+) desired.*', set: {replicas: $1}}
  - {from: Pods Status, is: '0 Running.*', set: {readyReplicas: '0'}}
- kind: DaemonSet
  heading: [DESIRED, CURRENT, READY, UP-TO-DATE, AVAILABLE]
  described: 'Desired Number of Nodes Scheduled:.*'
  readings:
  - {from: DESIRED|Desired Number of Nodes Scheduled, is: '\d+', set: {replicas: $0}}
  - {from: READY|Number of Nodes Scheduled with Available Pods, is: '\d+', set: {readyReplicas: $0}}
  - {from: UP-TO-DATE|Number of Nodes Scheduled with Up-to-date Pods, is: '\d+', set: {updatedReplicas: $0}}
- kind: ReplicaSet
  described: 'Replicas: \d+ current / \d+ desired'
  readings:
  - {from: Replicas, is: '\d+ current / (\d+) desired', set: {replicas: $1}}
  - {from: Pods Status, is: '0 Running.*', set: {readyReplicas: '0'}}
- kind: Job
  heading: [COMPLETIONS, DURATION]
  described: '(Parallelism|Pods Statuses):.*'
  readings:
  - {from: COMPLETIONS, is: '(\d+)/\1( of \d+)?', set: {Complete: 'True'}}
  - {from: COMPLETIONS, set: {Complete: Unknown}}
  - {from: STATUS, is: Failed|FailureTarget, set: {Failed: 'True'}}
  - {from: STATUS, is: Complete, set: {Complete: 'True'}}
  - {from: Completed At, is: .+, set: {Complete: 'True'}}
- kind: PersistentVolumeClaim
  heading: [STATUS, VOLUME, CAPACITY]
  described: '(Used By|Mounted By):.*'
  readings:
  - {from: STATUS|Status, is: Pending, set: {phase: Pending}, sinceCreation: true}
  - {from: STATUS|Status, is: '(\w+).*', set: {phase: $1}}
- kind: PersistentVolume
  heading: [RECLAIM POLICY, STATUS, CLAIM]
  described: 'Reclaim Policy:.*'
  readings: [{from: STATUS|Status, is: '(\w+).*', set: {phase: $1}}]
- kind: Namespace
  described: 'No resource quota\.|Resource Quotas'
  readings: [{from: STATUS|Status, is: \w+, set: {phase: $0}}]
- kind: Service
  heading: [TYPE, CLUSTER-IP, EXTERNAL-IP]
  readings: [{from: EXTERNAL-IP, is: <pending>, set: {type: LoadBalancer, address: None}}]
- kind: PodDisruptionBudget
  heading: [ALLOWED DISRUPTIONS]
  described: 'Allowed disruptions:.*'
  readings:
  - {from: ALLOWED DISRUPTIONS|Status/Allowed disruptions, is: '\d+', set: {disruptionsAllowed: $0}}
  - {from: Status/Current, is: '\d+', set: {currentHealthy: $0}}
  - {from: Status/Desired, is: '\d+', set: {desiredHealthy: $0}}
  - {from: Status/Total, is: '\d+', set: {expectedPods: $0}}
- {kind: HorizontalPodAutoscaler, described: '(Min|Max) replicas:.*', conditions: '(AbleToScale|ScalingActive) .*'}
- {kind: Certificate.cert-manager.io, heading: [READY, SECRET]}
