# Each rule of the set `default` on both sides of each bound. Run with `holdfast rules test`.
version: 1
rules: [default]
tests:

- name: Progressing counts only where it overlaps machine-config's
  timeline: |
    0..90m upgrade
    60m..85m MCO Progressing=True
    20m..60m dns Progressing=True
    85m..88m console Progressing=True
    55m..65m storage Progressing=True
    70m..70m etcd Progressing=True
    70m..80m network Progressing=True Deploying
  expect:
    co-quiet-during-mco: {dns: pass, console: pass, storage: fail, etcd: fail, network: excepted, machine-config: none}

- name: A single node is exempt
  facts: {topology: SingleReplica}
  timeline: |
    0..90m upgrade
    60m..85m MCO Progressing=True
    70m..71m dns Progressing=True
    70m..71m dns Available=False
    70m..71m dns Degraded=True
  expect:
    co-quiet-during-mco: {dns: skipped}
    co-available: {dns: skipped}
    co-not-degraded: {dns: skipped}
    co-quiet-in-disruption: {dns: skipped}

- name: A move to another architecture lets all operators run at once
  timeline: [0..90m upgrade 4.21.0 to 4.21.0, 60m..85m MCO Progressing=True, 70m..71m dns Progressing=True]
  expect:
    co-quiet-during-mco: {dns: skipped}

- name: Any outage counts, and Unknown only in an upgrade
  timeline: |
    0..90m upgrade
    10m..10m6s dns Available=False
    95m..96m etcd Available=False
    10m..11m console Available=Unknown
    95m..96m storage Available=Unknown
    70m..72m dns Degraded=True
    10m..11m console Degraded=Unknown
    95m..96m storage Degraded=Unknown
    100m end
  expect:
    co-available: {dns: fail, etcd: fail, console: fail, storage: pass, insights: pass}
    co-not-degraded: {dns: fail, console: fail, storage: pass, insights: pass}

- name: A new operator has 10 minutes to become available
  timeline: |
    0..90m upgrade
    10m olm created
    10m..20m olm Available=False
    10m baremetal created
    10m..20m1s baremetal Available=False
  expect:
    co-available: {olm: pass, baremetal: fail}

- name: An exception for a short fault ends at 10 minutes, and with the upgrade
  timeline: |
    0..90m upgrade
    10m..19m59s ingress Available=False IngressUnavailable
    10m..20m openshift-apiserver Available=False APIServices_Error
    89m..91m kube-storage-version-migrator Available=False KubeStorageVersionMigrator_Deploying
    100m end
  expect:
    co-available: {ingress: excepted, openshift-apiserver: fail, kube-storage-version-migrator: fail}

- name: At the capture, a fault is excused only while it is young and the upgrade runs
  evidence: snapshot
  timeline: |
    0.. upgrade
    10m..20m dns Degraded=True
    20m1s etcd Degraded=True
    20m console Available=False
    30m end
  expect:
    co-healthy-at-capture: {dns: pass, etcd: excepted, console: fail}

- name: Progressing that starts as a pod leaves a draining node
  timeline: |
    10m..14m node/master-1 update=Drain
    11m..11m20s pod openshift-console/console-1 Evicted on master-1
    11m3s..11m17s console Progressing=True
    11m..11m20s pod openshift-dns/dns-default-1 Evicted on master-1
    11m21s..12m dns Progressing=True
    11m..13m pod openshift-insights/insights-1 Starting
    11m5s..13m pod openshift-insights/insights-1 ImagePullBackOff
    11m3s..13m insights Progressing=True
    20m end
  expect:
    co-quiet-in-disruption: {console: fail, dns: pass, insights: pass}

- name: Silence in a minor upgrade counts once the CVO has waited 3 minutes
  timeline: |
    0..90m upgrade
    20m..25m dns Progressing=True
    1s CVO Progressing=True 'Working towards 4.21.0'
    20m CVO Progressing=True 'waiting on console, dns, storage'
    22m59s CVO Progressing=True 'waiting on console, dns'
    23m CVO Progressing=True 'waiting on dns'
    25m CVO Progressing=True 'Working towards 4.21.0'
    100m end
  expect:
    co-progress-on-upgrade: {dns: pass, console: warn, storage: excepted}

- name: A major upgrade needs progress as well
  timeline: |
    0..90m upgrade 4.22.6 to 5.0.0
    20m..25m dns Progressing=True
    1s CVO Progressing=True 'Working towards 5.0.0'
    20m CVO Progressing=True 'waiting on console, dns'
    23m CVO Progressing=True 'Working towards 5.0.0'
    100m end
  expect:
    co-progress-on-upgrade: {dns: pass, console: warn}

- name: A patch upgrade needs no progress
  timeline: [0..90m upgrade 4.21.0 to 4.21.1, 100m end]
  expect:
    co-progress-on-upgrade: {dns: skipped}

- name: 20 minutes for a version, and 90 for machine-config
  timeline: |
    0..150m upgrade
    20m..40m dns Progressing=True
    40m dns version=4.21.0
    20m..40m1s console Progressing=True
    40m1s console version=4.21.0
    50m..140m MCO Progressing=True
    140m MCO version=4.21.0
  expect:
    co-version-deadline: {dns: pass, console: warn, machine-config: pass}

- name: machine-config one second late
  timeline: [0..150m upgrade, 50m..140m1s MCO Progressing=True, 140m1s MCO version=4.21.0]
  expect:
    co-version-deadline: {machine-config: warn}

- name: Three onsets of Degraded within 10 minutes
  timeline: |
    10m..11m dns Degraded=True
    15m..16m dns Degraded=True
    20m..21m dns Degraded=True
    10m..11m etcd Degraded=True
    15m..16m etcd Degraded=True
    20m1s..21m etcd Degraded=True
    10m..11m console Degraded=True
    12m..13m console Degraded=True
  expect:
    co-no-degraded-flap: {dns: warn, etcd: pass, console: pass}

- name: The alerts need their time with one reason
  timeline: |
    1m..11m dns Available=False One
    1m..11m1s etcd Available=False One
    1m..7m console Available=False One
    7m..13m console Available=False Two
    1m..31m dns Degraded=True One
    1m..31m1s etcd Degraded=True One
    1m..32m console Degraded=Absent
    1m..31m1s CVO Failing=True One
    40m end
  expect:
    alert-down: {dns: pass, etcd: warn, console: pass}
    alert-degraded: {dns: pass, etcd: warn, console: warn, version: warn}

- name: Unknown fires the alert after 30 minutes, whatever its reasons, on a clock of its own
  timeline: |
    1m..20m CVO Failing=Unknown SlowClusterOperator
    20m..31m1s CVO Failing=Unknown Other
    1m..20m dns Degraded=Unknown One
    20m..31m1s dns Degraded=Unknown Two
    1m..31m console Degraded=Unknown One
    1m..20m etcd Degraded=True One
    20m..39m etcd Degraded=Unknown One
    1m..20m storage Degraded=True One
    20m..39m storage Degraded=True Two
    40m end
  expect:
    alert-degraded: {version: warn, dns: warn, console: pass, etcd: pass, storage: pass}

- name: Failing=Unknown for just 30 minutes does not
  timeline: [1m..31m CVO Failing=Unknown SlowClusterOperator, 31m..39m CVO Failing=True SlowClusterOperator, 40m end]
  expect:
    alert-degraded: {version: pass}

- name: An upgrade that fails on the way and finishes
  timeline: [0..90m upgrade, 10m..40m CVO Failing=True, 100m end]
  expect:
    cvo-not-failing: {version: pass}
    cvo-upgrade-completes: {version: pass}
    alert-degraded: {version: pass}

- name: An upgrade that is marked failed
  timeline: [0..90m upgrade failed, 10m CVO Failing=True, 100m end]
  expect:
    cvo-not-failing: {version: fail}
    cvo-upgrade-completes: {version: fail}

- name: An upgrade that has been running for 6 hours
  evidence: snapshot
  timeline: [0.. upgrade, 0m CVO Progressing=True, 6h end]
  expect:
    cvo-upgrade-not-stalled: {version: pass}

- name: An upgrade that has been running for longer
  evidence: snapshot
  timeline: [0.. upgrade, 0m CVO Progressing=True, 6h1s end]
  expect:
    cvo-upgrade-not-stalled: {version: warn}

- name: A release that is refused at the capture
  timeline: [10m CVO ReleaseAccepted=False, 20m end]
  expect:
    cvo-release-accepted: {version: warn}

- name: A release that was refused, and then accepted
  timeline: [10m CVO ReleaseAccepted=False, 15m CVO ReleaseAccepted=True, 20m end]
  expect:
    cvo-release-accepted: {version: pass}

- name: An upgrade that outlasts its monitor
  timeline: [0.. upgrade, 30m end]
  expect:
    cvo-upgrade-completes: {version: fail}

- name: A running upgrade, idle for 90 minutes
  evidence: snapshot
  timeline: [0.. upgrade, 30m dns Progressing=True, 120m end]
  expect:
    cvo-upgrade-completes: {version: unknown}

- name: A running upgrade, idle for longer
  evidence: snapshot
  timeline: [0.. upgrade, 30m dns Progressing=True, 120m1s end]
  expect:
    cvo-upgrade-completes: {version: fail}

- name: Degraded alone holds the upgrade up
  timeline: |
    0..90m upgrade
    10m etcd version=4.21.0
    5m..50m etcd Degraded=True
    10m dns version=4.21.0
    5m..9m dns Degraded=True
    60m console version=4.21.0
    5m..50m console Degraded=True
    10m..50m CVO Progressing=True 'waiting up to 40 minutes on console, dns, etcd'
  expect:
    cvo-blocked-by-degraded: {etcd: warn, dns: pass, console: pass}

- name: A pool counts at the capture
  timeline: [10m..20m machineconfigpool/master Degraded=True, 10m machineconfigpool/worker Degraded=True, 30m end]
  expect:
    pool-not-degraded: {master: pass, worker: fail}

- name: A CSV and its moving pod
  timeline: |
    70m..71m pod olm/steady-1 Evicted
    0 clusterserviceversion/olm/steady phase=Succeeded
    70m..71m pod olm/jumpy-1 Evicted
    0 clusterserviceversion/olm/jumpy phase=Succeeded
    70m6s clusterserviceversion/olm/jumpy phase=Failed ComponentUnhealthy 'apiServices not installed'
    70m..80m pod olm/broken-1 ImagePullBackOff
    0 clusterserviceversion/olm/broken phase=Succeeded
    70m6s clusterserviceversion/olm/broken phase=Failed ComponentUnhealthy 'apiServices not installed'
  expect:
    csv-steady-in-disruption: {steady: pass, jumpy: fail, broken: skipped}

- name: Three failures in 10 minutes, with no success between
  timeline: |
    0 clusterserviceversion/ns/a phase=Pending
    1m clusterserviceversion/ns/a phase=Failed
    1m clusterserviceversion/ns/a phase=Pending
    6m clusterserviceversion/ns/a phase=Failed
    6m clusterserviceversion/ns/a phase=Pending
    11m clusterserviceversion/ns/a phase=Failed
    11m clusterserviceversion/ns/a phase=Pending
  expect:
    csv-no-hot-loop: {a: fail}
    csv-settles: {a: fail}
    csv-healthy-at-capture: {a: fail}
    csv-legal-transition: {a: pass}

- name: Three failures in a second more, with a success between
  timeline: |
    0 clusterserviceversion/ns/a phase=Pending
    1m clusterserviceversion/ns/a phase=Failed
    1m clusterserviceversion/ns/a phase=Pending
    6m clusterserviceversion/ns/a phase=Failed
    7m clusterserviceversion/ns/a phase=Succeeded
    11m1s clusterserviceversion/ns/a phase=Failed
    12m clusterserviceversion/ns/a phase=Succeeded
  expect:
    csv-no-hot-loop: {a: pass}
    csv-settles: {a: pass}
    csv-healthy-at-capture: {a: pass}

- name: A loop that only folded events show
  timeline: |
    0..20m clusterserviceversion/ns/fast event InstallComponentFailed x5
    0..20m clusterserviceversion/ns/fast event NeedsReinstall x5
    0..21m clusterserviceversion/ns/slow event InstallComponentFailed x5
    0..21m clusterserviceversion/ns/slow event NeedsReinstall x5
    0..1m clusterserviceversion/ns/few event InstallComponentFailed x4
    0..1m clusterserviceversion/ns/few event NeedsReinstall x4
  expect:
    csv-no-hot-loop: {fast: fail, slow: unknown, few: unknown}

- name: Pending for 10 minutes, and a step that OLM never takes
  timeline: |
    1s clusterserviceversion/ns/young phase=Pending
    0 clusterserviceversion/ns/old phase=Pending
    0 clusterserviceversion/ns/odd phase=Pending
    1m clusterserviceversion/ns/odd phase=Succeeded
    10m1s end
  expect:
    csv-not-stuck: {young: pass, old: warn}
    csv-legal-transition: {young: pass, odd: warn}

- name: A revision's claim of success
  timeline: |
    0 clusterobjectset/honest Progressing=True RollingOut
    0 clusterobjectset/honest Available=False ProbeFailure
    3m clusterobjectset/honest Progressing=True Succeeded
    3m clusterobjectset/honest Succeeded=True
    0 clusterobjectset/early Progressing=True Succeeded
    0 clusterobjectset/early Available=False ProbeFailure
    5m end
  evidence: snapshot
  expect:
    olmv1-succeeded-after-probes: {honest: pass, early: fail}

- name: A revision's deadline, with a minute of slack
  evidence: snapshot
  timeline: |
    0 clusterobjectset/just progressDeadlineMinutes=11
    0 clusterobjectset/just Progressing=True RollingOut
    0 clusterobjectset/late progressDeadlineMinutes=10
    0 clusterobjectset/late Progressing=True RollingOut
    0 clusterobjectset/said progressDeadlineMinutes=12
    12m clusterobjectset/said Progressing=False ProgressDeadlineExceeded
    0 clusterobjectset/hasty progressDeadlineMinutes=13
    12m clusterobjectset/hasty Progressing=False ProgressDeadlineExceeded
  expect:
    olmv1-deadline: {just: pass, late: fail, said: pass, hasty: fail}
    olmv1-not-stuck: {late: pass, said: fail}

- name: Only what is live can be stuck
  evidence: snapshot
  timeline: |
    1m clusterobjectset/blocked Progressing=False Blocked
    1m clusterobjectset/retired Progressing=False Blocked
    2m clusterobjectset/retired lifecycle=Archived
    1m clusterextension/resting Progressing=True Succeeded
    1m clusterextension/refused Progressing=False Blocked
  expect:
    olmv1-not-stuck: {blocked: fail, retired: skipped, resting: pass, refused: fail}

- name: Any error that OLM does not retry leaves an extension stuck
  evidence: snapshot
  timeline: |
    1m clusterextension/misconfigured Progressing=False InvalidConfiguration
    1m clusterextension/novel Progressing=False SomeLaterReason
    1m clusterextension/retrying Progressing=True Retrying
    1m clusterextension/done Progressing=False Succeeded
    1m clusterextension/mended Progressing=False InvalidConfiguration
    2m clusterextension/mended Progressing=True Succeeded
    1m clusterobjectset/retiring Progressing=False Archived
  expect:
    olmv1-not-stuck: {misconfigured: fail, novel: fail, retrying: pass, done: pass, mended: pass, retiring: pass}

- name: The rows of 5.0 and 5.1 do not apply to 4.22
  facts: {release: '4.22', topology: DualReplica, platform: nutanix, registryReplicas: '1'}
  timeline: &later-rows |
    0..90m upgrade
    60m..85m MCO Progressing=True
    65m..70m node/master-1 update=Reboot
    10m..19m59s olm Available=False CatalogdDeploymentCatalogdControllerManager_Deploying
    10m..11m etcd Available=False TNFSetupJob_JobRunning
    10m..40m image-registry Available=False
    10m..11m authentication Degraded=True APIServerDeployment_UnavailablePod
    10m..11m cloud-controller-manager Degraded=True SyncingFailed
    10m..11m image-registry Degraded=True Unavailable
    70m..71m baremetal Progressing=True SyncingResources
    69m..72m image-registry Progressing=True NodeCADaemonProgressing
    1s CVO Progressing=True 'waiting on cloud-controller-manager'
    20m CVO Progressing=True 'Working'
    100m end
  expect:
    co-available: {olm: fail, etcd: excepted, image-registry: fail}
    co-not-degraded: {authentication: fail, cloud-controller-manager: excepted, image-registry: excepted}
    co-quiet-during-mco: {baremetal: fail, image-registry: fail}

- name: 5.0 gains rows for olm and baremetal
  facts: {release: '5.0', topology: DualReplica, platform: nutanix, registryReplicas: '1'}
  timeline: *later-rows
  expect:
    co-available: {olm: excepted, image-registry: fail}
    co-not-degraded: {authentication: fail, cloud-controller-manager: excepted, image-registry: excepted}
    co-quiet-during-mco: {baremetal: excepted, image-registry: fail}
    co-progress-on-upgrade: {cloud-controller-manager: excepted}

- name: 5.1 gains more rows, and loses those of mended faults
  facts: {release: '5.1', topology: DualReplica, platform: nutanix, registryReplicas: '1'}
  timeline: *later-rows
  expect:
    co-available: {olm: excepted, image-registry: excepted}
    co-not-degraded: {authentication: excepted, cloud-controller-manager: fail, image-registry: fail}
    co-quiet-during-mco: {baremetal: excepted, image-registry: excepted}
    co-progress-on-upgrade: {cloud-controller-manager: warn}

- name: The later rows have their bounds
  facts: {release: '5.1', topology: DualReplica, platform: aws, registryReplicas: '1'}
  timeline: |
    0..90m upgrade
    60m..85m MCO Progressing=True
    65m..70m node/master-1 update=Reboot
    10m..20m olm Available=False CatalogdDeploymentCatalogdControllerManager_Deploying
    10m..40m image-registry Available=False
    70m..71m baremetal Progressing=True Other
    72m..73m image-registry Progressing=True NodeCADaemonProgressing
  expect:
    co-available: {olm: fail, image-registry: fail}
    co-quiet-during-mco: {baremetal: fail, image-registry: fail}

- name: A taint test on two nodes excuses three operators
  facts: {release: '5.0', topology: DualReplica, taintTest: overlaps}
  timeline: &taint |
    10m..11m csi-snapshot-controller Available=False Deploying 'Waiting for Deployment'
    10m..11m etcd Available=False TNFSetupJob_JobRunning
    10m..11m operator-lifecycle-manager-packageserver Available=False ClusterServiceVersionNotSucceeded
    20m end
  expect:
    co-available: {csi-snapshot-controller: excepted, etcd: excepted, operator-lifecycle-manager-packageserver: excepted}

- name: A taint test is not taken for granted
  facts: {release: '5.0', topology: DualReplica}
  timeline: *taint
  expect:
    co-available: {csi-snapshot-controller: fail, etcd: fail, operator-lifecycle-manager-packageserver: fail}

- name: The old rows end with 4.20, though origin kept them longer
  timeline: [0..90m upgrade 4.20.1 to 4.21.0, 10m..11m etcd Degraded=True]
  expect:
    co-not-degraded: {etcd: fail}

- name: The old rows hold in 4.20
  timeline: [0..90m upgrade 4.19.1 to 4.20.0, 10m..11m etcd Degraded=True]
  expect:
    co-not-degraded: {etcd: excepted}

- name: A CSV that lacks a requirement is reported at once
  evidence: snapshot
  timeline: |
    0 clusterserviceversion/ns/lacking phase=Pending RequirementsNotMet
    0 clusterserviceversion/ns/unchecked phase=Pending RequirementsUnknown
  expect:
    csv-requirements-met: {lacking: warn, unchecked: pass}

- name: An extension that was never installed fails, and one whose upgrade retries warns
  evidence: snapshot
  timeline: |
    0 clusterextension/never Installed=False Failed
    0 clusterextension/never Progressing=True Retrying
    0 clusterextension/rolling Installed=False Absent
    0 clusterextension/rolling Progressing=True RollingOut
    0 clusterextension/old Installed=True Succeeded
    0 clusterextension/old Progressing=True Retrying
    0 clusterextension/fine Installed=True Succeeded
    0 clusterextension/fine Progressing=True Succeeded
  expect:
    olmv1-installs: {never: fail, rolling: pass, old: pass, fine: pass}
    olmv1-upgrade-proceeds: {never: pass, rolling: pass, old: warn, fine: pass}

- name: A failed plan counts until its own operator has moved on
  evidence: snapshot
  timeline: |
    0 installplan/a/current phase=Failed
    0 subscription/a/one installPlan=current
    0 installplan/b/left phase=Failed
    0 subscription/b/two installPlan=newer
    0 installplan/c/retried phase=Failed
    0 installplan/c/retried csvs=kiln.v1.0.0
    1m installplan/c/retry created
    1m installplan/c/retry csvs=kiln.v1.0.1
    1m installplan/c/retry phase=Complete
    0 installplan/d/alone phase=Failed
    0 installplan/d/alone csvs=kiln.v1.0.0
    1m installplan/d/unrelated created
    1m installplan/d/unrelated csvs=loom.v2.0.0
    1m installplan/d/unrelated phase=Complete
    0 subscription/e/three InstallPlanFailed=True
    2m end
  expect:
    installplan-not-failed: {current: fail, left: pass, retried: pass, retry: pass, alone: fail, three: fail}

- name: The rest of OLM's install chain
  evidence: snapshot
  timeline: |
    0 subscription/a/stuck ResolutionFailed=True ConstraintsNotSatisfiable
    0 subscription/a/fine CatalogSourcesUnhealthy=False
    0 subscription/a/blind CatalogSourcesUnhealthy=True
    0 installplan/b/manual phase=RequiresApproval
    0 installplan/c/done phase=Complete
    0 catalogsource/m/up state=READY
    0 catalogsource/m/down state=TRANSIENT_FAILURE
    0 operatorgroup/a/twice MultipleOperatorGroups=True
    0 operatorgroup/b/once MultipleOperatorGroups=False
  expect:
    subscription-resolves: {stuck: fail, fine: pass}
    installplan-approved: {manual: warn, done: pass}
    catalog-healthy: {up: pass, down: warn, blind: warn, fine: pass}
    operatorgroup-valid: {twice: warn, once: pass}

- name: Subscriptions that have not installed their operator
  timeline: |
    0 subscription/a/done state=AtLatestKnown
    0 subscription/a/done installedCSV=done.v1
    0 subscription/a/done InstallPlanMissing=True
    0 subscription/a/lost state=UpgradePending
    0 subscription/a/lost installedCSV=lost.v1
    0 subscription/a/lost InstallPlanMissing=True
    0 subscription/a/idle installedCSV=Absent
    0 subscription/a/idle state=Absent
    0 subscription/a/idle ResolutionFailed=False
    0 subscription/a/idle BundleUnpackFailed=False
    1m end
  expect:
    subscription-installs: {done: pass, lost: warn, idle: warn}

- name: Nodes and pools that are left behind
  timeline: |
    0 node/down Ready=True
    0 node/rebooting Ready=True
    0 machineconfigpool/slow Updating=False
    0 machineconfigpool/worker Updating=False
    59m59s machineconfigpool/slow Updating=True
    60m machineconfigpool/worker Updating=True
    164m59s node/down Ready=Unknown
    165m node/rebooting Ready=Unknown
    180m end
  expect:
    node-ready-at-capture: {rebooting: pass, down: warn}
    pool-finishes: {worker: pass, slow: warn}
