# The built-in set `default`. A rule that joins it after the first release joins as a warning,
# so that no pipeline turns red by an update of holdfast, unless it names something that is plainly broken
# at the capture. It has `ifPresent`, so that it adds no unknown result where it has no subject.
version: 1
include: [exceptions/default.yaml]
windows:
  csv-broken: {from: phase=Failed, until: phase=Succeeded}
invariants:

- id: co-quiet-during-mco
  title: Operators stay Progressing=False while machine-config is Progressing=True
  basedOn: The ClusterOperator API; operator-lifecycle-manager pull request 3692
  why: A node reboot rolls out no new code and no new configuration.
  for: {kind: ClusterOperator, except: [machine-config]}
  # A move to another architecture keeps the version, so the CVO lets all operators run at once.
  skipWhen: fact.topology=SingleReplica or fact.upgradeKind=Architecture
  never: Progressing=True
  while: MCO Progressing=True

- id: co-available
  title: Operators stay Available
  basedOn: The ClusterOperator API; openshift/origin pull request 30775
  why: >-
    Available=False says that part of a component does not work and that an administrator must act
    now. A normal upgrade never needs that. A single node cannot avoid outages, and is exempt.
  for: {kind: ClusterOperator}
  skipWhen: fact.topology=SingleReplica
  never: Available=False or (Available=Unknown and upgrade)
  while: (upgrade or monitored) and not new

- id: co-not-degraded
  title: Operators do not become Degraded
  basedOn: The ClusterOperator API
  why: >-
    Degraded=True says that a lasting fault lowers the quality of service, and it stops an upgrade.
    A single node cannot avoid outages, and is exempt.
  for: {kind: ClusterOperator}
  skipWhen: fact.topology=SingleReplica
  never: Degraded=True or (Degraded=Unknown and upgrade)
  while: (upgrade or monitored) and not new

- id: co-healthy-at-capture
  title: Operators end Available and not Degraded
  basedOn: The ClusterOperator API
  why: Whatever happened on the way, the cluster is left in this state.
  for: {kind: ClusterOperator}
  never: Available!=True or Degraded=True
  while: capture

- id: co-quiet-in-disruption
  title: Operators do not start Progressing only because their pods move
  basedOn: The ClusterOperator API; operator-lifecycle-manager pull request 3692
  why: A pod that is replaced while a node updates rolls out no new code and no new configuration.
  for: {kind: ClusterOperator, except: [machine-config]}
  skipWhen: fact.topology=SingleReplica
  neverStarts: Progressing=True
  while: pod-disruption and node-update

- id: co-progress-on-upgrade
  title: Operators report Progressing=True in a minor or major upgrade
  basedOn: The ClusterOperator API; openshift/origin pull request 30333
  why: An operator that changes version in silence hides what the upgrade is doing.
  severity: warning
  for: {kind: ClusterOperator}
  eventually: Progressing=True
  while: upgrade and (fact.upgradeKind=Minor or fact.upgradeKind=Major) and fact.upgradeResult=Completed

- id: co-version-deadline
  title: Operators reach the new version in 20 minutes, and machine-config in 90
  basedOn: The ClusterOperator API
  why: >-
    The ClusterOperator API sets these bounds for clusters of under 250 nodes. The time runs while
    the CVO waits on the operator or the operator is Progressing.
  severity: warning
  never: updated=False and (cvo=Waiting or cvo=Slow or Progressing=True)
  while: upgrade
  cases:
  - {for: {kind: ClusterOperator, except: [machine-config]}, longerThan: 20m}
  - {for: {kind: ClusterOperator, names: [machine-config]}, longerThan: 90m}

- id: co-no-degraded-flap
  title: Degraded does not start 3 times in 10 minutes
  basedOn: The ClusterOperator API; the bound is holdfast's
  why: Degraded stands for a lasting fault, so it should not oscillate.
  severity: warning
  for: {kind: ClusterOperator}
  neverStarts: Degraded=True
  times: 3
  within: 10m

- id: alert-down
  title: The alert ClusterOperatorDown would not fire
  basedOn: The cluster-version-operator's alerts
  why: It fires, as critical, when Available has not been True for 10 minutes with one reason.
  severity: warning
  for: {kind: [ClusterOperator, ClusterVersion]}
  never: Available!=True
  longerThan: 10m
  sameReason: true

- id: alert-degraded
  title: The alert ClusterOperatorDegraded would not fire
  basedOn: The cluster-version-operator's alerts
  why: >-
    It fires when Degraded, or ClusterVersion's Failing, has been True for 30 minutes with one reason.
    A condition that is neither True nor False has no metric, and fires it too, whatever its reasons.
  severity: warning
  longerThan: 30m
  cases:
  - {for: {kind: ClusterOperator}, never: Degraded=True, sameReason: true}
  - {for: {kind: ClusterOperator}, never: Degraded!=True and Degraded!=False}
  - {for: {kind: ClusterVersion}, never: Failing=True, sameReason: true}
  # The CVO always sets Failing, so a ClusterVersion without it has only been trimmed.
  - {for: {kind: ClusterVersion}, never: Failing=Unknown}

- id: cvo-not-failing
  title: ClusterVersion does not end Failing
  basedOn: The ClusterVersion API
  why: Failing=True says that the CVO cannot apply the release.
  for: {kind: ClusterVersion}
  never: Failing=True
  while: capture

- id: cvo-upgrade-completes
  title: The upgrade finishes
  basedOn: The ClusterVersion API; the bound is holdfast's
  why: >-
    An upgrade has failed if the test suite marks it so, if it outlasts its CI phase, or if no
    operator has moved for 90 minutes. Of any other unfinished upgrade it is too early to tell.
  for: {kind: ClusterVersion}
  cases:
  - {finding: upgrade unfinished, never: finishes=False, while: upgrade}
  - {finding: no operator moved, never: upgrade and idle=True, longerThan: 90m, while: capture and upgrade}

- id: cvo-upgrade-not-stalled
  title: An upgrade has not been running for over 6 hours
  basedOn: The ClusterVersion API; the bound is holdfast's
  why: A control plane is usually done in two hours. This shows a stall where nothing records the operators.
  severity: warning
  for: {kind: ClusterVersion, ifPresent: true}
  finding: still upgrading
  never: upgrade and Progressing=True
  longerThan: 6h
  while: capture and upgrade

- id: cvo-release-accepted
  title: The CVO has not refused the release that was asked for
  basedOn: The ClusterVersion API
  why: The cluster looks healthy, and stays at its old version.
  severity: warning
  for: {kind: ClusterVersion, ifPresent: true}
  never: ReleaseAccepted=False
  while: capture

- id: cvo-blocked-by-degraded
  title: The upgrade does not wait on an operator that is only Degraded
  basedOn: cluster-version-operator pull request 482
  why: The operator is available and at its version, so Degraded alone costs the upgrade this time.
  severity: warning
  for: {kind: ClusterOperator}
  finding: holding up the upgrade
  never: cvo=Blocked and Available=True and updated=True and Degraded!=False
  while: upgrade

- id: pool-not-degraded
  title: MachineConfigPools do not end Degraded
  basedOn: The MachineConfigPool API
  why: A degraded pool has stopped updating its nodes, even if ClusterVersion calls the upgrade complete.
  for: {kind: MachineConfigPool}
  never: Degraded=True
  while: capture

- id: pool-finishes
  title: No MachineConfigPool is still updating 2 hours after it began, outside an upgrade
  basedOn: The MachineConfigPool API; the bound is holdfast's
  why: ClusterVersion calls an upgrade complete before the workers are. A large pool may really need longer.
  severity: warning
  for: {kind: MachineConfigPool, ifPresent: true}
  never: Updating=True
  longerThan: 2h
  while: capture and not upgrade

- id: node-ready-at-capture
  title: No node ends not ready for over 15 minutes
  basedOn: The Node API; the bound is holdfast's
  why: That is longer than a reboot takes, and a worker that is down need not make any operator Degraded.
  severity: warning
  for: {kind: Node, ifPresent: true}
  never: Ready=False or Ready=Unknown
  longerThan: 15m
  while: capture

- id: csv-steady-in-disruption
  title: A CSV does not leave Succeeded only because its pods move
  basedOn: operator-lifecycle-manager pull request 3692
  why: >-
    A drain takes an APIService away for seconds. OLM should wait for the new pod, and not fail and
    reinstall the operator.
  for: {kind: ClusterServiceVersion}
  neverStarts: phase=Failed and phase.message~'(?i)apiServices not installed'
  while: pod-disruption

- id: csv-no-hot-loop
  title: A CSV does not enter Failed 3 times in 10 minutes
  basedOn: operator-lifecycle-manager pull request 3878; the bound is holdfast's
  why: >-
    An install that cannot succeed should come to rest, as in InstallComponentFailedNoRetry, and not
    retry without end.
  for: {kind: ClusterServiceVersion}
  cases:
  - {neverStarts: phase=Failed, times: 3, within: 10m}
  - {finding: failing again and again, never: failsEvery!=None and failsEvery<=300, while: failsEvery!=None}

- id: csv-settles
  title: A CSV does not enter Failed 3 times with no Succeeded between
  basedOn: operator-lifecycle-manager pull request 3878; the bound is holdfast's
  why: This is the slow form of the loop, such as an install that times out every 5 minutes.
  for: {kind: ClusterServiceVersion}
  neverStarts: phase=Failed
  times: 3
  while: phase!=Succeeded

- id: csv-healthy-at-capture
  title: A CSV that has failed has succeeded since
  basedOn: OLM's state machine
  why: OLM leaves Failed within a second to try again, so the last phase alone hides a failure.
  for: {kind: ClusterServiceVersion}
  finding: failing
  never: csv-broken
  while: capture

- id: csv-not-stuck
  title: A CSV does not end Pending or Installing for over 10 minutes
  basedOn: OLM's state machine; the bound is holdfast's
  why: It waits for something that does not come, such as a requirement.
  severity: warning
  for: {kind: ClusterServiceVersion}
  never: phase=Pending or phase=InstallReady or phase=Installing
  longerThan: 10m
  while: capture

- id: csv-requirements-met
  title: A CSV does not end Pending on a missing requirement
  basedOn: OLM's state machine
  why: OLM waits without end, and the CSV's times do not move meanwhile, so it may be much older than it seems.
  severity: warning
  for: {kind: ClusterServiceVersion, ifPresent: true}
  never: phase=Pending and phase.reason=RequirementsNotMet
  while: capture

- id: csv-legal-transition
  title: A CSV's phases follow OLM's state machine
  basedOn: OLM's state machine
  why: Any other step is a fault of OLM, or a second writer of the status.
  severity: warning
  for: {kind: ClusterServiceVersion}
  transitions:
    of: phase
    allow:
      Absent: [Pending, Failed]
      Pending: [InstallReady, Failed]
      InstallReady: [Installing, Failed]
      Installing: [Succeeded, InstallReady, Pending, Failed]
      Succeeded: [Replacing, Pending, InstallReady, Failed]
      Failed: [Pending, InstallReady, Succeeded, Replacing]
      Replacing: [Deleting, Failed]
      Deleting: [Absent, Failed]

- id: olmv1-succeeded-after-probes
  title: A revision claims success only once its probes have passed
  basedOn: operator-controller pull request 2524
  why: >-
    The condition Succeeded is set when the probes first pass. A claim before that keeps the progress
    deadline from ever firing.
  for: {kind: ClusterObjectSet}
  finding: claiming success before its probes passed
  never: Progressing.reason=Succeeded and Succeeded!=True
  while: capture or streamed

- id: olmv1-deadline
  title: Past its deadline an unfinished revision says so, and not before
  basedOn: operator-controller pull request 2524
  why: progressDeadlineMinutes is how an administrator learns that a rollout will not finish.
  for: {kind: ClusterObjectSet}
  cases:
  - finding: past its deadline and still Progressing
    never: overdue=True and Progressing=True
    longerThan: 1m
    while: capture or streamed
  - finding: reporting a deadline that has not passed
    never: overdue=False and Progressing.reason=ProgressDeadlineExceeded and lifecycle=Active
    while: capture

- id: olmv1-not-stuck
  title: No live revision or extension ends with OLM having given up
  basedOn: operator-controller's revision and extension controllers
  why: >-
    OLM sets Progressing=False on any error that it will not retry, such as Blocked or
    InvalidConfiguration, and past the deadline. A person must act.
  for: {kind: [ClusterObjectSet, ClusterExtension]}
  finding: stuck
  never: >-
    Progressing.reason=Blocked or Progressing.reason=ProgressDeadlineExceeded or
    (Progressing=False and Progressing.reason!=Succeeded and Progressing.reason!=Archived)
  while: capture and lifecycle=Active

- id: olmv1-installs
  title: An extension that has failed has been installed before
  basedOn: operator-controller's extension controller
  why: OLM retries without end, and until it succeeds the operator does not run at all.
  for: {kind: ClusterExtension, ifPresent: true}
  never: (Progressing.reason=Retrying or (Installed.reason=Failed and Progressing.reason!=RollingOut)) and Installed=False
  while: capture and lifecycle=Active

- id: olmv1-upgrade-proceeds
  title: An extension's upgrade does not end retrying
  basedOn: operator-controller's extension controller
  why: The old version still runs, and the new one will not come until the error is mended.
  severity: warning
  for: {kind: ClusterExtension, ifPresent: true}
  never: Progressing=True and Progressing.reason=Retrying and Installed!=False
  while: capture and lifecycle=Active

- id: installplan-not-failed
  title: No InstallPlan that still matters has failed
  basedOn: OLM's catalog operator
  why: OLM does not retry a failed plan, so the operator is neither installed nor upgraded.
  while: capture
  cases:
  - {for: {kind: InstallPlan, ifPresent: true}, finding: failed, never: health=Unhealthy and superseded=False}
  - {for: {kind: Subscription, group: operators.coreos.com, ifPresent: true}, never: InstallPlanFailed=True}

- id: installplan-approved
  title: No InstallPlan waits for approval
  basedOn: OLM's catalog operator
  why: Until someone approves it, no operator in its namespace is installed or upgraded.
  severity: warning
  finding: waiting for approval
  while: capture
  cases:
  - {for: {kind: InstallPlan, ifPresent: true}, never: health=Suspended and superseded=False}
  - {for: {kind: Subscription, group: operators.coreos.com, ifPresent: true}, never: InstallPlanPending=True and InstallPlanPending.reason=RequiresApproval}

- id: subscription-resolves
  title: Subscriptions end resolved
  basedOn: OLM's catalog operator
  why: OLM makes no InstallPlan for a namespace until it can resolve all its Subscriptions and unpack their bundles.
  for: {kind: Subscription, group: operators.coreos.com, ifPresent: true}
  never: ResolutionFailed=True or BundleUnpackFailed=True
  while: capture

- id: subscription-installs
  title: Subscriptions end with their operator installed
  basedOn: OLM's catalog operator
  why: One that is new will get there. One that lacks its OperatorGroup or has lost its InstallPlan waits without end, and reports no error.
  severity: warning
  for: {kind: Subscription, group: operators.coreos.com, ifPresent: true}
  while: capture
  cases:
  - {finding: nothing installed, never: installedCSV=Absent and health!=Unhealthy and health!=Suspended}
  - {finding: nothing installed, never: installedCSV=Absent and state=Absent and ResolutionFailed!=True and BundleUnpackFailed!=True}
  - {never: InstallPlanMissing=True and state!=AtLatestKnown}

- id: catalog-healthy
  title: Catalogs end healthy
  basedOn: OLM's catalog operator
  why: One catalog that does not answer stops the resolution of every Subscription that can see it.
  severity: warning
  while: capture
  cases:
  - {for: {kind: CatalogSource, ifPresent: true}, never: health=Unhealthy or health=Progressing}
  - {for: {kind: Subscription, group: operators.coreos.com, ifPresent: true}, never: CatalogSourcesUnhealthy=True}

- id: operatorgroup-valid
  title: OperatorGroups report no fault
  basedOn: OLM's OperatorGroup controller
  why: With two groups in a namespace, or a missing service account, no operator can be installed there.
  severity: warning
  for: {kind: OperatorGroup, ifPresent: true}
  never: MultipleOperatorGroups=True or ServiceAccountNotFound=True
  while: capture
