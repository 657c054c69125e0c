# The built-in set `default`. A rule that joins it after the first release joins as a warning,
# so that no pipeline turns red by an update of holdfast.
version: 1
include: [exceptions/default.yaml]
invariants:

- id: co-quiet-during-mco
  title: Operators stay Progressing=False while machine-config is Progressing=True
  why: A node reboot rolls out no new code and no new configuration.
  for: {kind: ClusterOperator, except: [machine-config]}
  # A move to another architecture keeps the version, so the CVO lets all operators run at once.
  skipWhen: fact.topology=SingleReplica or fact.upgradeKind=Architecture
  never: Progressing=True
  while: MCO Progressing=True

- id: co-available
  title: Operators stay Available
  why: >-
    Available=False says that part of a component does not work and that an administrator must act
    now. A normal upgrade never needs that. A single node cannot avoid outages, and is exempt.
  for: {kind: ClusterOperator}
  skipWhen: fact.topology=SingleReplica
  never: Available=False or (Available=Unknown and upgrade)
  while: (upgrade or monitored) and not new

- id: co-not-degraded
  title: Operators do not become Degraded
  why: >-
    Degraded=True says that a lasting fault lowers the quality of service, and it stops an upgrade.
    A single node cannot avoid outages, and is exempt.
  for: {kind: ClusterOperator}
  skipWhen: fact.topology=SingleReplica
  never: Degraded=True or (Degraded=Unknown and upgrade)
  while: (upgrade or monitored) and not new

- id: co-healthy-at-capture
  title: Operators end Available and not Degraded
  why: Whatever happened on the way, the cluster is left in this state.
  for: {kind: ClusterOperator}
  never: Available!=True or Degraded=True
  while: capture

- id: co-progress-on-upgrade
  title: Operators report Progressing=True in a minor upgrade
  why: An operator that changes version in silence hides what the upgrade is doing.
  severity: warning
  for: {kind: ClusterOperator}
  eventually: Progressing=True
  while: upgrade and fact.upgradeKind=Minor and fact.upgradeResult=Completed

- id: co-version-deadline
  title: Operators reach the new version in 20 minutes, and machine-config in 90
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
  why: Degraded stands for a lasting fault, so it should not oscillate.
  severity: warning
  for: {kind: ClusterOperator}
  neverStarts: Degraded=True
  times: 3
  within: 10m

- id: alert-down
  title: The alert ClusterOperatorDown would not fire
  why: It fires, as critical, when Available has not been True for 10 minutes with one reason.
  severity: warning
  for: {kind: [ClusterOperator, ClusterVersion]}
  never: Available!=True
  longerThan: 10m
  sameReason: true

- id: alert-degraded
  title: The alert ClusterOperatorDegraded would not fire
  why: It fires when Degraded, or ClusterVersion's Failing, has been bad for 30 minutes with one reason.
  severity: warning
  longerThan: 30m
  sameReason: true
  cases:
  - {for: {kind: ClusterOperator}, never: Degraded!=False}
  - {for: {kind: ClusterVersion}, never: Failing=True}

- id: cvo-not-failing
  title: ClusterVersion does not end Failing
  why: Failing=True says that the CVO cannot apply the release.
  for: {kind: ClusterVersion}
  never: Failing=True
  while: capture

- id: cvo-upgrade-completes
  title: The upgrade finishes
  why: >-
    An upgrade has failed if the test suite marks it so, if it outlasts its CI phase, or if no
    operator has moved for 90 minutes. Of any other unfinished upgrade it is too early to tell.
  for: {kind: ClusterVersion}
  cases:
  - {finding: upgrade unfinished, never: finishes=False, while: upgrade}
  - {finding: no operator moved, never: upgrade and idle=True, longerThan: 90m, while: capture and upgrade}

- id: cvo-blocked-by-degraded
  title: The upgrade does not wait on an operator that is only Degraded
  why: The operator is available and at its version, so Degraded alone costs the upgrade this time.
  severity: warning
  for: {kind: ClusterOperator}
  finding: holding up the upgrade
  never: cvo=Blocked and Available=True and updated=True and Degraded!=False
  while: upgrade

- id: pool-not-degraded
  title: MachineConfigPools do not end Degraded
  why: A degraded pool has stopped updating its nodes, even if ClusterVersion calls the upgrade complete.
  for: {kind: MachineConfigPool}
  never: Degraded=True
  while: capture
