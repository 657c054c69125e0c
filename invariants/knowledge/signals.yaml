# The signals and built-in windows that rules can use. This is not a rule file.
#
#   name      as rules write it. The row '*' describes every condition type
#   type      CONDITION, ENUMERATION, VERSION, NUMBER or WINDOW
#   kinds     the kinds that have the signal; none means all
#   otherKinds
#             whether every kind with no reader of its own has it too
#   values    all its values; none means that they cannot be listed
#   derived   whether holdfast computes it from other signals, so that no input contains it
#   meaning   as the docs give it
#   evidence  what the inputs must contain, as `rules show` prints it
#   missing, foundIn
#             "cannot tell" says "no record of MISSING (needs FOUNDIN)". Without `missing` it names
#             the signal, and without `foundIn` the inputs that record the subject's kind
- name: '*'
  type: CONDITION
  values: ['True', 'False', Unknown, Absent]
  meaning: The status of the condition of this type
  evidence: 'conditions: their history from a monitor, a watch or a dump; their last state from objects'
- name: version
  type: VERSION
  kinds: [ClusterOperator, ClusterExtension]
  meaning: The version that the object reports
  evidence: operators' versions, from a monitor, events or objects
- name: update
  type: ENUMERATION
  kinds: [Node]
  values: [Updating, Drain, OperatingSystemUpdate, Reboot, None]
  meaning: The step of its update that the node is in
  evidence: node intervals, node events or Node objects
- name: phase
  type: ENUMERATION
  kinds: [ClusterServiceVersion]
  values: [Pending, InstallReady, Installing, Succeeded, Failed, Replacing, Deleting, Unknown, Absent]
  meaning: The CSV's `status.phase`
  evidence: CSV objects, which hold their last 20 steps
- name: lifecycle
  type: ENUMERATION
  kinds: [ClusterObjectSet, ClusterExtension]
  values: [Active, Paused, Archived, Deleting]
  meaning: The state of the OLM v1 object
  evidence: OLM v1's objects
- name: stale
  type: ENUMERATION
  otherKinds: true
  values: ['True', 'False', Absent]
  meaning: Whether the status is of an older generation than the object
  evidence: objects that have a generation and an observedGeneration
- name: terminating
  type: ENUMERATION
  otherKinds: true
  values: ['True', Absent]
  meaning: Whether the object is being deleted
  evidence: objects, from a snapshot or a watch
- name: fault
  type: FIELD
  otherKinds: true
  meaning: A failure that the status reports outside its conditions, such as a container's CrashLoopBackOff
  evidence: objects, from a snapshot or a watch
- name: firing
  type: ENUMERATION
  kinds: [Alert]
  values: ['True', 'False']
  meaning: Whether the alert fires
  evidence: alerts, from Prometheus, a monitor or a dump
  missing: the alerts for all of the rule's time
  foundIn: a CI job's interval file, or the metric ALERTS with Watchdog and no gap
- name: alerting
  type: ENUMERATION
  kinds: [Alert]
  values: ['True', 'False']
  meaning: Whether the alert is pending or fires
  evidence: alerts, from Prometheus, a monitor or a dump
  missing: the alerts for all of the rule's time
  foundIn: a CI job's interval file, or the metric ALERTS with Watchdog and no gap
- name: repeats
  type: NUMBER
  kinds: [RepeatedEvent]
  meaning: How often the event occurred, from its first time to its last. It is 0 at other times
  evidence: events, from a monitor or a dump
  missing: the events
  foundIn: a CI job's interval file, or a dump taken within three hours of the upgrade's start
- name: revision
  type: NUMBER
  kinds: [StaticPod]
  meaning: The revision at which the static pod was last reported ready
  evidence: the events of the static pods' operators
  missing: the static pods' events
  foundIn: a CI job's interval file, or a dump taken within three hours of the upgrade's start
- name: missing
  type: ENUMERATION
  kinds: [StaticPod]
  values: ['True', 'False']
  meaning: Whether a revision did not show up, and neither it nor a later one has been ready since
  evidence: the events of the static pods' operators
  missing: the static pods' events
  foundIn: a CI job's interval file, or a dump taken within three hours of the upgrade's start
- name: exits
  type: NUMBER
  kinds: [Container]
  meaning: How often the container has exited with an error so far
  evidence: a monitor's records of containers, or Pod objects
  missing: containers' exits
  foundIn: a CI job's interval file
- name: terminations
  type: NUMBER
  kinds: [Container]
  meaning: The most that `exits` can be. A Pod counts every restart, and has the exit code of the last alone
  evidence: a monitor's records of containers, or Pod objects
  missing: containers' exits
  foundIn: a CI job's interval file

- name: health
  type: ENUMERATION
  values: [Healthy, Progressing, Unhealthy, Suspended]
  derived: true
  meaning: The object's [health](kinds.md#health). It is unknown where the object does not say
  evidence: objects whose status shows their health, from a snapshot or a watch
- name: down
  type: ENUMERATION
  values: ['True', 'False']
  derived: true
  meaning: Whether Ready or Available is False in an object that has been Healthy before
  evidence: a watch of the objects
- name: unreadyTooLong
  type: ENUMERATION
  values: ['True', 'False']
  derived: true
  meaning: Whether the object has been unready for too long to be Progressing. It is unknown if the inputs do not
    show for how long
  evidence: objects, and the time at which they were taken
  missing: how long it has not been ready
  foundIn: --captured-at, or a watch
- name: superseded
  type: ENUMERATION
  kinds: [InstallPlan, Pod]
  values: ['True', 'False']
  derived: true
  meaning: Whether a Subscription or a later plan shows that the plan no longer matters, or the Job of a failed pod has since completed
  evidence: InstallPlans and Subscriptions, or pods and their Jobs
- name: cvo
  type: ENUMERATION
  kinds: [ClusterOperator]
  values: [Waiting, Slow, Blocked, None]
  derived: true
  meaning: How ClusterVersion's messages name the operator. Waiting is "waiting on X". Slow is "X over N minutes".
    Blocked means that it is named as degraded or not available, or after "waiting up to" or "wait has exceeded"
  evidence: ClusterVersion's messages; in full from a monitor of 4.22 or later
  missing: whom the CVO waited on
  foundIn: e2e-events_*.json of 4.22 or later
- name: updated
  type: ENUMERATION
  kinds: [ClusterOperator]
  values: ['True', 'False']
  derived: true
  meaning: Whether the operator reports the target version
  evidence: operators' versions, from a monitor, events or objects
  missing: when the operator reached the target version
  foundIn: e2e-events_*.json
- name: overdue
  type: ENUMERATION
  kinds: [ClusterObjectSet]
  values: ['True', 'False']
  derived: true
  meaning: Whether the revision is past its progress deadline. The deadline no longer applies once the revision has
    succeeded or is not active
  evidence: revision objects, and the time at which they were taken
- name: failsEvery
  type: NUMBER
  kinds: [ClusterServiceVersion]
  derived: true
  meaning: The mean number of seconds between failures, for a loop that is visible only in the `count` of repeated
    events
  evidence: the events on CSVs
- name: idle
  type: ENUMERATION
  kinds: [ClusterVersion]
  values: ['True', 'False']
  derived: true
  meaning: False at each instant when any operator's Progressing or version changes, and True from then on. An
    episode of True thus measures how long no operator has moved
  evidence: every operator's progress, from a monitor or objects
  missing: the operators' progress
  foundIn: e2e-events_*.json, or oc get clusteroperator -o yaml
- name: finishes
  type: ENUMERATION
  kinds: [ClusterVersion]
  values: ['True', 'False']
  derived: true
  meaning: During an upgrade, whether that upgrade completes in the end. It is unknown if the upgrade is still
    running
  evidence: the upgrade's end, from a monitor or ClusterVersion
  missing: how the upgrade ended
  foundIn: oc get clusterversion -o yaml
- name: outOfOrder
  type: ENUMERATION
  kinds: [ClusterOperator]
  values: ['True', 'False']
  derived: true
  meaning: Whether the operator reports the target version while one of an earlier run level does not. Its reason is that operator
  evidence: operators' versions, from a monitor, Prometheus or events
  missing: when each operator reached the target version
  foundIn: e2e-events_*.json
- name: membership
  type: ENUMERATION
  kinds: [Node]
  values: [Joining, Member, Leaving]
  derived: true
  meaning: Joining until a new node is first Ready, for ten minutes at most. Leaving while the node or its machine is being deleted
  evidence: nodes, from a monitor or objects
  missing: the nodes
  foundIn: e2e-events_*.json
- name: severity
  type: ENUMERATION
  kinds: [Alert]
  values: [critical, warning, info, none, Absent]
  derived: true
  meaning: The alert's label `severity`
  evidence: alerts, from Prometheus, a monitor or a dump
  missing: the alerts for all of the rule's time
  foundIn: a CI job's interval file, or the metric ALERTS with Watchdog and no gap
- name: monitor:Available
  type: ENUMERATION
  kinds: [ClusterOperator]
  values: ['True', 'False', Unknown, Absent]
  derived: true
  meaning: The status of Available. An outage keeps its first reason
  evidence: a CI job's interval file or build log
  missing: a monitor's whole run
  foundIn: e2e-events_*.json, or build-log.txt
- name: monitor:Degraded
  type: ENUMERATION
  kinds: [ClusterOperator]
  values: ['True', 'False', Unknown, Absent]
  derived: true
  meaning: The status of Degraded. A degraded episode keeps its first reason
  evidence: a CI job's interval file or build log
  missing: a monitor's whole run
  foundIn: e2e-events_*.json, or build-log.txt
- name: monitor:Progressing
  type: ENUMERATION
  kinds: [ClusterOperator]
  values: ['True', 'False', Unknown, None]
  derived: true
  meaning: The status of Progressing after each change inside the window `suite-upgrade`. None before the first such
    change, and outside the window
  evidence: a CI job's interval file or build log
  missing: a monitor's whole run
  foundIn: e2e-events_*.json, or build-log.txt
- name: monitor:any
  type: ENUMERATION
  kinds: [ClusterOperator]
  values: ['True', 'False']
  derived: true
  meaning: Whether the monitor run has any record of the operator inside `suite-upgrade`
  evidence: a CI job's interval file or build log
  missing: a monitor's whole run
  foundIn: e2e-events_*.json, or build-log.txt
- name: monitor:wait
  type: ENUMERATION
  kinds: [ClusterOperator]
  values: [Now, Between, None]
  derived: true
  meaning: Now while the CVO's message says "waiting on" the operator, and Between in the gap between two such
    periods
  evidence: a CI job's interval file or build log
  missing: a monitor's whole run
  foundIn: e2e-events_*.json, or build-log.txt
- name: monitor:slow
  type: ENUMERATION
  kinds: [ClusterOperator]
  values: ['True', 'False']
  derived: true
  meaning: Whether ClusterVersion is Failing=Unknown with a message that names the operator as slow
  evidence: a CI job's interval file or build log
  missing: a monitor's whole run
  foundIn: e2e-events_*.json, or build-log.txt
- name: monitor:Failing
  type: ENUMERATION
  kinds: [ClusterVersion]
  values: ['True', 'False', Unknown, Absent]
  derived: true
  meaning: The status of Failing
  evidence: a CI job's interval file or build log
  missing: a monitor's whole run
  foundIn: e2e-events_*.json, or build-log.txt
- name: monitor:failed
  type: ENUMERATION
  kinds: [ClusterVersion]
  values: ['True', 'False']
  derived: true
  meaning: Whether the upgrade of this monitor run failed
  evidence: a CI job's interval file or build log
  missing: a monitor's whole run
  foundIn: e2e-events_*.json, or build-log.txt

- name: upgrade
  type: WINDOW
  meaning: The cluster is upgrading. The install does not count as an upgrade
  evidence: the upgrade's times, from markers or ClusterVersion
  missing: when the cluster upgraded
  foundIn: oc get clusterversion -o yaml, or --assume-upgrade
- name: monitored
  type: WINDOW
  meaning: A monitor run lasts, or an excerpt of its output reaches
  evidence: a CI job's interval file or build log
  missing: the window monitored
  foundIn: e2e-events_*.json
- name: capture
  type: WINDOW
  meaning: The subject is in its last state, as shown by a snapshot or a complete input
  evidence: the last state, from objects or a whole monitor's record
  missing: the last state
- name: new
  type: WINDOW
  meaning: A subject that was created during the recording has not yet been Available
  evidence: the subject's creation, if it is in the recording
  missing: when the new operator was first Available
  foundIn: e2e-events_*.json
- name: node-update
  type: WINDOW
  meaning: Any node is draining, updating or rebooting
  evidence: node intervals, node events or Node objects
  missing: when nodes updated
  foundIn: e2e-events_*.json
- name: pod-disruption
  type: WINDOW
  meaning: One of the subject's pods is being replaced for an expected cause
  evidence: pod intervals, pod events, or Pod and Deployment objects
  missing: when its pods moved
  foundIn: e2e-events_*.json
- name: suite-upgrade
  type: WINDOW
  meaning: The upgrade lasts, from the marker that opens it for origin to the last marker that closes it
  evidence: a CI job's interval file or build log
  missing: the window suite-upgrade
  foundIn: e2e-events_*.json
- name: streamed
  type: WINDOW
  meaning: A watch or resource-watch was following the subject
  evidence: a watch stream, for the time before the capture
  missing: the window streamed
  foundIn: e2e-events_*.json
