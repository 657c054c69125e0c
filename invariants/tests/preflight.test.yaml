# Each rule of the set `preflight` on both sides of each bound. Run with `holdfast rules test`.
version: 1
rules: [preflight]
evidence: snapshot
tests:

- name: Upgradeable=False blocks an upgrade whose target is not known
  timeline: &not-upgradeable |
    0 CVO Upgradeable=False AdminAckRequired
    0 CVO overridden=False
    0 etcd Upgradeable=False UpgradeBackupFailed
    0 dns Upgradeable=True
    0..1m console Upgradeable=False
    5m end
  expect:
    preflight-upgradeable: {version: fail, etcd: fail, dns: pass, console: pass}
    preflight-no-overrides: {version: pass}
    preflight-target-reachable: {version: unknown}

- name: Upgradeable=False blocks a minor upgrade
  facts: {targetKind: Minor}
  timeline: *not-upgradeable
  expect:
    preflight-upgradeable: {version: fail, etcd: fail}
    preflight-target-reachable: {version: pass}

- name: Upgradeable=False does not block a patch
  facts: {targetKind: Patch}
  timeline: *not-upgradeable
  expect:
    preflight-upgradeable: {version: skipped, etcd: skipped}

- name: A rollback
  facts: {targetKind: Rollback}
  timeline: *not-upgradeable
  expect:
    preflight-target-reachable: {version: fail}

- name: An override counts before the CVO reports it, and a refused release draws a warning
  timeline: ['0 CVO overridden=True', '0 CVO ReleaseAccepted=False', 5m end]
  expect:
    preflight-no-overrides: {version: fail}
    preflight-cvo-healthy: {version: warn}

- name: Overrides block a patch too
  facts: {targetKind: Patch}
  timeline: ['0 CVO Upgradeable=False ClusterVersionOverridesSet', 5m end]
  expect:
    preflight-no-overrides: {version: fail}

- name: Overrides are found among other reasons
  timeline:
  - 0 CVO Upgradeable=False MultipleReasons 'Disabling ownership via cluster version overrides prevents upgrades'
  - 5m end
  expect:
    preflight-no-overrides: {version: fail}

- name: The CVO is failing, and at rest
  timeline: ['0 CVO Failing=True', 5m end]
  expect:
    preflight-cvo-healthy: {version: fail}
    preflight-cvo-idle: {version: pass}

- name: The CVO has recovered, and is at work
  timeline: ['0..1m CVO Failing=True', '0 CVO Progressing=True', 5m end]
  expect:
    preflight-cvo-healthy: {version: pass}
    preflight-cvo-idle: {version: fail}

- name: Only an operator that is unhealthy now fails
  timeline: |
    0 dns Available=False
    0 etcd Degraded=True
    0 ingress Available=Unknown
    0 network Progressing=True
    0 CVO Progressing=False
    0..1m console Degraded=True
    5m end
  expect:
    preflight-operators-healthy: {dns: fail, etcd: fail, ingress: fail, network: warn, console: pass}

- name: A failed CSV fails, and one that is installing draws a warning
  timeline: |
    0 clusterserviceversion/app/broken phase=Failed
    0 clusterserviceversion/app/waiting phase=Pending
    0 clusterserviceversion/app/installed phase=Succeeded
    5m end
  expect:
    preflight-csvs-healthy: {broken: fail, waiting: warn, installed: pass}

- name: Pools
  timeline: |
    0 machineconfigpool/master Degraded=True
    0 machineconfigpool/master paused=False
    0 machineconfigpool/infra Updating=True
    0 machineconfigpool/worker paused=True
    5m end
  expect:
    preflight-pools-healthy: {master: fail, infra: warn, worker: pass}
    preflight-pools-not-paused: {master: pass, infra: unknown, worker: fail}

- name: Nodes
  timeline: |
    0 node/down Ready=False
    0 node/silent Ready=Unknown
    0 node/cordoned Ready=True
    0 node/cordoned unschedulable=True
    0 node/full Ready=True
    0 node/full DiskPressure=True
    0 node/ready Ready=True
    0 node/ready unschedulable=False
    5m end
  expect:
    preflight-nodes-ready: {down: fail, silent: fail, cordoned: warn, full: warn, ready: pass}

- name: A budget blocks if it has pods and allows no eviction
  timeline: &budgets |
    0 poddisruptionbudget/app/tight disruptionsAllowed=0
    0 poddisruptionbudget/app/tight expectedPods=1
    0 poddisruptionbudget/app/tight DisruptionAllowed=False InsufficientPods
    0 poddisruptionbudget/app/loose disruptionsAllowed=1
    0 poddisruptionbudget/app/loose expectedPods=2
    0 poddisruptionbudget/app/lost DisruptionAllowed=False SyncFailed
    0 poddisruptionbudget/app/unused disruptionsAllowed=0
    0 poddisruptionbudget/app/unused expectedPods=0
    5m end
  expect:
    preflight-budgets-allow-eviction: {tight: fail, loose: pass, unused: pass}
    preflight-budgets-counted: {lost: fail, tight: pass}

- name: A single node is not drained
  facts: {topology: SingleReplica}
  timeline: *budgets
  expect:
    preflight-budgets-allow-eviction: {tight: skipped}

- name: A critical alert counts while it fires
  timeline: |
    0 alert/ns/Down labels severity=critical
    0 alert/ns/Down firing=True
    0 alert/ns/Over labels severity=critical
    0 alert/ns/Over firing=True
    1m alert/ns/Over firing=False
    0 alert/ns/Soon labels severity=critical
    0 alert/ns/Soon firing=False
    0 alert/ns/Soon alerting=True
    0 alert/ns/Slow labels severity=warning
    0 alert/ns/Slow firing=True
    5m end
  expect:
    preflight-no-critical-alert: {Down: fail, Over: pass, Soon: pass, Slow: none}

- name: A lesser alert counts if it is listed or marked
  timeline: |
    0 alert/ns/Budget labels severity=warning,alertname=PodDisruptionBudgetAtLimit
    0 alert/ns/Budget firing=True
    0 alert/ns/Pending labels severity=warning,alertname=KubeNodeNotReady
    0 alert/ns/Pending firing=False
    0 alert/ns/Marked labels severity=info,alertname=Mine,openShiftUpdatePrecheck=true
    0 alert/ns/Marked firing=True
    0 alert/ns/Other labels severity=warning,alertname=TargetDown
    0 alert/ns/Other firing=True
    5m end
  expect:
    preflight-no-blocking-alert: {Budget: fail, Pending: pass, Marked: fail, Other: none}
