# The built-in set `preflight`: is it safe to start an upgrade? Every rule judges the state at the capture.
version: 1

kinds:
  ClusterVersion:
    signals: {overridden: 'spec.overrides[unmanaged=true].unmanaged // false'}
  MachineConfigPool:
    signals: {paused: spec.paused // false}
  Node:
    signals: {unschedulable: spec.unschedulable // false}

windows:
  preflight-csv-broken: {from: phase=Failed, until: phase=Succeeded}

groups:
  preflight-cvo: {kind: ClusterVersion}

remarks:
- when: 'any(preflight-cvo: Upgradeable=False and capture) and fact.targetKind=Patch'
  surely: true
  say: ClusterVersion has Upgradeable=False. That does not block a patch, but it will block the next minor upgrade

invariants:

- id: preflight-target-reachable
  title: The target is newer, and skips no minor release
  basedOn: The CVO's preconditions
  why: OpenShift supports no rollback, and reaches a later minor release only by way of each one between.
  for: {kind: ClusterVersion}
  while: capture
  cases:
  - {never: fact.targetKind=Rollback, finding: newer than the target}
  - {never: fact.targetKind=SkipsRelease, finding: more than one release behind the target}

- id: preflight-upgradeable
  title: Nothing reports Upgradeable=False, unless --fact target=VERSION names a patch
  basedOn: The ClusterVersion API; the CVO's precondition
  why: The CVO refuses a minor or major upgrade. It does not refuse a patch.
  for: {kind: [ClusterVersion, ClusterOperator]}
  skipWhen: fact.targetKind=Patch or fact.targetKind=Architecture
  never: Upgradeable=False
  while: capture

- id: preflight-no-overrides
  title: ClusterVersion has no overrides
  basedOn: The CVO's precondition
  why: An unmanaged object in spec.overrides blocks every upgrade, even a patch.
  for: {kind: ClusterVersion}
  never: >-
    overridden=True or
    (Upgradeable=False and (Upgradeable.reason=ClusterVersionOverridesSet or Upgradeable.message~'cluster version overrides'))
  while: capture

- id: preflight-cvo-healthy
  title: ClusterVersion is not Failing
  basedOn: The ClusterVersion API; oc adm upgrade
  why: A CVO that cannot apply the present release will not get through a new one.
  for: {kind: ClusterVersion}
  while: capture
  cases:
  - {never: Failing=True or Available=False, required: true}
  - {never: Failing=Unknown or ReleaseAccepted=False, severity: warning}

- id: preflight-cvo-idle
  title: No upgrade is under way
  basedOn: The ClusterVersion API; oc adm upgrade
  why: A new target abandons the upgrade that is running, half done.
  for: {kind: ClusterVersion}
  never: Progressing=True
  while: capture

- id: preflight-operators-healthy
  title: Operators are Available and not Degraded
  basedOn: The ClusterOperator API
  why: The CVO waits at an operator that is unavailable, and does not finish while one is Degraded.
  for: {kind: ClusterOperator}
  while: capture
  cases:
  - {never: Available!=True or Degraded=True, required: true}
  - {never: Progressing=True and CVO Progressing=False, severity: warning}

- id: preflight-csvs-healthy
  title: The operators that OLM installed have succeeded
  basedOn: OLM's state machine
  why: An upgrade restarts every operator, and one that is broken now is unlikely to come back.
  for: {kind: ClusterServiceVersion}
  while: capture
  cases:
  - {never: preflight-csv-broken, finding: failing}
  - {never: phase=Pending or phase=InstallReady or phase=Installing or phase=Unknown, severity: warning}

- id: preflight-pools-healthy
  title: MachineConfigPools are not Degraded, and are at rest
  basedOn: The MachineConfigPool API
  why: A degraded pool updates no more nodes. One that is still updating has nodes out of service.
  for: {kind: MachineConfigPool}
  while: capture
  cases:
  - {never: Degraded=True}
  - {never: Updating=True, severity: warning}

- id: preflight-pools-not-paused
  title: MachineConfigPools are not paused
  basedOn: The MachineConfigPool API
  why: The nodes of a paused pool stay at the old release. If that is the plan, as for a canary, add an exception.
  for: {kind: MachineConfigPool}
  finding: paused
  never: paused=True
  while: capture

- id: preflight-nodes-ready
  title: Nodes are ready, and take pods
  basedOn: The MachineConfigPool API
  why: >-
    A node that is unready or cordoned counts against its pool's maxUnavailable, which is 1 by default,
    so the pool may update no node at all.
  for: {kind: Node}
  while: capture
  cases:
  - {never: Ready!=True}
  - {never: unschedulable=True, finding: cordoned, severity: warning}
  - {never: DiskPressure=True or MemoryPressure=True or PIDPressure=True, severity: warning}

- id: preflight-budgets-allow-eviction
  title: Each PodDisruptionBudget allows an eviction
  basedOn: The PodDisruptionBudget API
  why: A drain waits without end for a pod that may not be evicted. A cluster with one control-plane node drains none.
  for: {kind: PodDisruptionBudget, ifPresent: true}
  skipWhen: fact.topology=SingleReplica
  finding: allows no eviction
  never: disruptionsAllowed=0 and expectedPods>0
  while: capture
  # A table does not show whether a budget that allows no eviction has pods. That stops a pass.
  required: true

- id: preflight-budgets-counted
  title: The pods of each PodDisruptionBudget can be counted
  basedOn: The PodDisruptionBudget API
  why: If the controller cannot count a budget's pods, it refuses every eviction.
  for: {kind: PodDisruptionBudget}
  skipWhen: fact.topology=SingleReplica
  never: DisruptionAllowed=False and DisruptionAllowed.reason=SyncFailed
  while: capture

- id: preflight-no-critical-alert
  title: No critical alert is firing
  basedOn: oc adm upgrade recommend
  why: A critical alert says that the cluster is already at risk, and an upgrade restarts all of it.
  for: {kind: Alert, labels: severity=critical}
  never: firing=True
  while: capture

- id: preflight-no-blocking-alert
  title: No alert is firing that foretells a slow or stuck upgrade
  basedOn: oc adm upgrade recommend
  why: These alerts tell of pods that cannot be evicted or started elsewhere, or of nodes that are not sound.
  never: firing=True
  while: capture
  cases:
  - for:
      kind: Alert
      labels: >-
        severity!=critical, alertname in (PodDisruptionBudgetAtLimit, KubeContainerWaiting, KubeletHealthState, KubeNodeNotReady,
        KubeNodeReadinessFlapping, KubeNodeUnreachable, VirtHandlerDaemonSetRolloutFailing, VMCannotBeEvicted)
  # An administrator may mark any alert for this check.
  - for: {kind: Alert, labels: 'severity!=critical, openShiftUpdatePrecheck=true'}
