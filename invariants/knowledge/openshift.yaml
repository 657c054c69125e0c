# What holdfast knows of OpenShift itself. This is not a rule file.

# Two records of the same change count once if their times are this close. An overlap this short
# can come from two files' clocks, and gives a warning at most.
sameChangeWithin: 2s
# The longest that a subject stays in the window `new`.
newFor: 10m
# Monitor runs that are further apart than this belong to different CI jobs.
longestGapInJob: 12h
# The API server deletes events after this long, so a longer gap between two events proves nothing.
eventsLiveFor: 3h
# How far the time of an operator's event can be from the change's lastTransitionTime, or from the
# monitor's record of the change.
eventsLagUpTo: 1m
# A dump that ended longer than this before the newest evidence does not show the last state.
sameCaptureWithin: 15m

# Short names for subjects in rules.
aliases:
  MCO: clusteroperator/machine-config
  CVO: clusterversion/version

# The value that a condition is assumed to keep when a complete watch records no change of it.
normal:
  ClusterOperator: {Available: 'True', Degraded: 'False', Progressing: 'False', Upgradeable: 'True'}
  ClusterVersion: {Available: 'True', Failing: 'False', Progressing: 'False', Upgradeable: Absent}

# A rule may name any condition type, but one that nearly matches these is reported as a typo.
conditions: [Available, Degraded, Progressing, Upgradeable, Failing, ReleaseAccepted, RetrievedUpdates,
  EvaluationConditionsDetected, Disabled, Updated, Updating, NodeDegraded, RenderDegraded, Ready,
  Installed, Succeeded, Deprecated, DiskPressure, MemoryPressure, PIDPressure]

# Other spellings of a fact's value, in lower case, and the one that rules use.
factSpellings:
  topology:
    ha: HighlyAvailable
    single: SingleReplica
    external: External
    dual: DualReplica
  platform:
    baremetal: metal

# If the inputs have no upgrade event and no ClusterVersion, this operator's Progressing=True shows
# an upgrade.
progressesOnlyInUpgrades: clusteroperator/machine-config

# If neither an Infrastructure object nor CI's metadata gives the topology, this message shows a
# single-node cluster.
singleNode:
  {subject: clusteroperator/etcd, condition: Available, messageContains: 'EtcdMembersAvailable: 1 members are available'}

# How nodes are updated, and how their updates fail.
nodes:
  # The operator that updates them, and the pool that it waits for.
  operator: clusteroperator/machine-config
  controlPlanePool: master
  # The roles of the only node of a single-node cluster.
  singleNodeRoles: [master, worker]
  # The states in a node's machine-config annotation that mean that its update failed.
  errorStates: [Degraded, Unreconcilable]
  # A node that is updating may be not ready for this long, and is then only rebooting.
  rebootTakesUpTo: 15m
  # How `explain` describes a node in these steps of its update. In any other it is "updating".
  stepLabels: {Drain: draining, Reboot: rebooting}
  # If an operator's message contains one of these while a control-plane node is down, that node is
  # the probable cause.
  missedBy: [requested instances are unavailable, available replica(s), members are available]

# The limits from which the window `pod-disruption` is derived.
pods:
  # The longest that a new pod is expected to take to come up. OLM allows the same.
  startingFor: 5m
  # How long a pod terminates if its end is not recorded: the usual grace period.
  leavingFor: 30s
  # Changes to one workload's pods that are this close belong to one rescheduling, or to one rollout.
  togetherWithin: 10s
  # Pods that run once and are not replaced, by the prefix of their names.
  oneShot: [installer-, revision-pruner-, collect-profiles-, image-pruner-]

csvs:
  # OLM sends an event again when its write fails. So counts alone show a loop only if two events
  # were each repeated this often during the same period.
  loopRepeats: 5
  # If the history has more failures than this in that time, it shows the loop itself.
  loopFailuresOnRecord: 2
  # An event on a CSV has a reason and no phase. The first matching row gives the new phase, and
  # the phases from which OLM makes that transition.
  events:
  - {reason: RequirementsUnknown, phase: Pending, from: [Absent, Failed]}
  - {reason: RequirementsNotMet, phase: Pending, from: [Pending, Failed]}
  - {reason: RequirementsNotMet, phase: Failed, from: [Succeeded]}
  - {reason: OperatorConditionNotUpgradeable, phase: Pending, from: [Pending]}
  # OLM goes straight back to InstallReady if a Deployment's spec or annotations are not the CSV's.
  - {reason: NeedsReinstall, messageContains: ' changed', phase: InstallReady, from: [Failed]}
  - {reason: NeedsReinstall, messageContains: ' spec hash', phase: InstallReady, from: [Failed]}
  - {reason: NeedsReinstall, messageContains: ' annotation', phase: InstallReady, from: [Failed]}
  - {reason: InstallWaiting, messageContains: ' changed', phase: InstallReady, from: [Installing]}
  - {reason: InstallWaiting, messageContains: ' spec hash', phase: InstallReady, from: [Installing]}
  - {reason: InstallWaiting, messageContains: ' annotation', phase: InstallReady, from: [Installing]}
  - {reason: NeedsReinstall, phase: Pending, from: [Failed, Installing, Succeeded]}
  - {reason: NeedsCertRotation, phase: Pending, from: [Succeeded, Failed]}
  - {reason: APIServiceResourcesNeedReinstall, phase: Pending, from: [Failed]}
  - {reason: DetectedClusterChange, phase: Pending, from: [Failed]}
  - {reason: AllRequirementsMet, phase: InstallReady, from: [Pending]}
  - {reason: InstallSucceeded, messageContains: completed with no errors, phase: Succeeded, from: [Installing, Failed]}
  - {reason: InstallSucceeded, phase: Installing, from: [InstallReady]}
  - {reason: InstallWaiting, phase: Installing, from: [Installing]}
  - {reason: ComponentUnhealthy, phase: Failed, from: [Succeeded]}
  - {reason: ComponentUnhealthy, phase: InstallReady, from: [Succeeded]}
  - {reason: APIServiceResourceIssue, phase: Failed, from: [Succeeded]}
  - {reason: InstallComponentFailed, phase: Failed, from: [InstallReady]}
  - {reason: InstallComponentFailedNoRetry, phase: Failed, from: [InstallReady]}
  - {reason: InstallCheckFailed, messageContains: install timeout, phase: Failed, from: [Installing]}
  - {reason: InstallCheckFailed, phase: Failed, from: [Installing, Succeeded, Failed]}
  - {reason: APIServiceInstallFailed, phase: Failed, from: [Installing, Succeeded, Failed]}
  - {reason: BeingReplaced, phase: Replacing, from: [Succeeded, Failed]}
  - {reason: Replaced, phase: Deleting, from: [Replacing]}

# How the controllers behave that `replay` simulates.
whatIfs:
  # How long an inner condition has been bad when Degraded turns True. This is library-go's default.
  degradedInertia: 2m
  # The first matching row overrides that default, or Available's, which is zero. A row applies to all
  # inner conditions unless it names some. `since` is its first release, `from` the first date of a
  # recording that it applies to, and `notOn` a topology that lacks it. An `unsure` row may not apply.
  longerInertias:
  # Each operator sets these in its pkg/operator/starter.go.
  - {of: Degraded, operators: [etcd], since: '4.21', from: 2026-01-01, inertia: 10m}
  - {of: Degraded, operators: [etcd], conditions: [NodeController, EtcdMembers, DefragController], inertia: 5m}
  - {of: Degraded, operators: [authentication], conditions: [APIServerDeployment, OAuthServerDeployment], notOn: SingleReplica, inertia: 30m}
  - {of: Degraded, operators: [openshift-apiserver], conditions: [APIServerDeployment], notOn: SingleReplica, inertia: 30m}
  # cluster-kube-apiserver-operator's pull requests 2219, 2221, 2273 and 2294, and their counterparts in the other two.
  - {of: Degraded, operators: [kube-apiserver, kube-controller-manager, kube-scheduler], conditions: [NodeController], since: '5.0', from: 2026-07-07, inertia: 10m}
  - {of: Degraded, operators: [kube-apiserver, kube-controller-manager, kube-scheduler], conditions: [StaticPods], since: '5.0', from: 2026-07-10, inertia: 10m}
  - {of: Degraded, operators: [kube-apiserver, kube-controller-manager, kube-scheduler], conditions: [GuardController], since: '5.1', from: 2026-08-20, inertia: 10m}
  - {of: Degraded, operators: [kube-apiserver, kube-controller-manager, kube-scheduler], conditions: [NodeController, StaticPods], since: '4.22', from: 2026-09-02, inertia: 10m}
  # Whether the backports have this one is not known.
  - {of: Degraded, operators: [kube-apiserver, kube-controller-manager, kube-scheduler], conditions: [GuardController], since: '4.22', from: 2026-09-02, unsure: true, inertia: 10m}
  # cluster-olm-operator has this since library-go's pull request 2429. Whether 5.0 has it is not known.
  - {of: Available, operators: [olm], since: '5.1', from: 2026-08-26, inertia: 5s}
  - {of: Available, operators: [olm], since: '5.0', from: 2026-08-26, unsure: true, inertia: 5s}
  # These have status code of their own, and their Degraded inertia is not known.
  unknownInertia: [operator-lifecycle-manager, operator-lifecycle-manager-catalog, operator-lifecycle-manager-packageserver]
  # The status controller resyncs this often, so a real onset can be this late.
  recheckedEvery: 1m
  # The built-in rules that model alerts, as a glob. They show which alerts an inertia delays or hides.
  alertRules: alert-*
  # The CVO's run levels, by the names of the operators' manifests. All others are assumed to share the
  # default one, 50. kube-storage-version-migrator is among those: only a CRD of it is at 40.
  runLevels: {config-operator: 10, etcd: 20, kube-apiserver: 20, kube-controller-manager: 25, kube-scheduler: 25,
    cloud-controller-manager: 26, machine-api: 30, control-plane-machine-set: 30, baremetal: 31, olm: 51,
    dns: 70, network: 70, machine-config: 80}
  # The reasons of ClusterVersion's Failing=True when the CVO waits on operators that are Degraded.
  cvoDegradedReasons: [ClusterOperatorDegraded, ClusterOperatorsDegraded]
  # A regular expression for the message of a CSV that failed because its APIService is unavailable.
  apiServiceDown: (?i)apiServices not installed
  # How a CSV reports a component that the API server rejects, and its reason once OLM stops retrying.
  invalidComponent:
    {reason: InstallComponentFailed, messageContains: ' is invalid', noRetryReason: InstallComponentFailedNoRetry}
  # The CSVs whose phase OLM copies to the conditions of a ClusterOperator.
  mirrors:
    clusterserviceversion/openshift-operator-lifecycle-manager/packageserver: operator-lifecycle-manager-packageserver

# The operators of the release payload, with their bug-tracker components as openshift/origin maps
# them. `since` is the first release that has the operator. `rewritesTransitionTimes` marks those
# that move lastTransitionTime with no change of status. Each of `pods` is a namespace, or a
# namespace and the name of a workload in it.
operators:
  authentication:
    component: apiserver-auth
    pods: [openshift-authentication, openshift-oauth-apiserver, openshift-authentication-operator]
  baremetal:
    component: Bare Metal Hardware Provisioning
    pods: [openshift-machine-api/cluster-baremetal-operator, openshift-machine-api/metal3]
  cloud-controller-manager:
    component: Cloud Compute
    pods: [openshift-cloud-controller-manager, openshift-cloud-controller-manager-operator]
  cloud-credential:
    component: Cloud Credential Operator
    pods: [openshift-cloud-credential-operator]
  cluster-autoscaler:
    component: Cluster Autoscaler
    pods: [openshift-machine-api/cluster-autoscaler]
  config-operator:
    component: config-operator
    pods: [openshift-config-operator]
  console:
    component: Management Console
    pods: [openshift-console, openshift-console-operator]
  control-plane-machine-set:
    component: Cloud Compute
    pods: [openshift-machine-api/control-plane-machine-set-operator]
  csi-snapshot-controller:
    component: Storage
    pods: [openshift-cluster-storage-operator/csi-snapshot]
  dns:
    component: DNS
    pods: [openshift-dns, openshift-dns-operator]
  etcd:
    component: Etcd
    pods: [openshift-etcd, openshift-etcd-operator]
  image-registry:
    component: Image Registry
    pods: [openshift-image-registry]
  ingress:
    component: Routing
    pods: [openshift-ingress, openshift-ingress-operator, openshift-ingress-canary]
  insights:
    component: Insights Operator
    pods: [openshift-insights]
  kube-apiserver:
    component: kube-apiserver
    pods: [openshift-kube-apiserver, openshift-kube-apiserver-operator]
  kube-controller-manager:
    component: kube-controller-manager
    pods: [openshift-kube-controller-manager, openshift-kube-controller-manager-operator]
  kube-scheduler:
    component: kube-scheduler
    pods: [openshift-kube-scheduler, openshift-kube-scheduler-operator]
  kube-storage-version-migrator:
    component: kube-storage-version-migrator
    pods: [openshift-kube-storage-version-migrator, openshift-kube-storage-version-migrator-operator]
  machine-api:
    component: Cloud Compute
    pods: [openshift-machine-api/machine-api]
  machine-approver:
    component: Cloud Compute
    pods: [openshift-cluster-machine-approver]
  machine-config:
    component: Machine Config Operator
    pods: [openshift-machine-config-operator]
  marketplace:
    component: OLM
    pods: [openshift-marketplace/marketplace-operator]
  monitoring:
    component: Monitoring
    pods: [openshift-monitoring, openshift-user-workload-monitoring]
  network:
    component: Networking
    pods: [openshift-network-operator, openshift-ovn-kubernetes, openshift-sdn, openshift-multus, openshift-network-diagnostics, openshift-network-node-identity, openshift-network-console, openshift-cloud-network-config-controller]
  node-tuning:
    component: Node Tuning Operator
    rewritesTransitionTimes: true
    pods: [openshift-cluster-node-tuning-operator]
  olm:
    component: OLM
    since: '4.18'
    pods: [openshift-cluster-olm-operator, openshift-catalogd, openshift-operator-controller]
  openshift-apiserver:
    component: openshift-apiserver
    pods: [openshift-apiserver, openshift-apiserver-operator]
  openshift-controller-manager:
    component: openshift-controller-manager
    pods: [openshift-controller-manager, openshift-route-controller-manager, openshift-controller-manager-operator]
  openshift-samples:
    component: Samples
    rewritesTransitionTimes: true
    pods: [openshift-cluster-samples-operator]
  operator-lifecycle-manager:
    component: OLM
    pods: [openshift-operator-lifecycle-manager/olm-operator]
  operator-lifecycle-manager-catalog:
    component: OLM
    pods: [openshift-operator-lifecycle-manager/catalog-operator]
  operator-lifecycle-manager-packageserver:
    component: OLM
    pods: [openshift-operator-lifecycle-manager/packageserver]
  service-ca:
    component: service-ca
    pods: [openshift-service-ca, openshift-service-ca-operator]
  storage:
    component: Storage
    pods: [openshift-cluster-storage-operator/cluster-storage-operator, openshift-cluster-csi-drivers]
