# What holdfast knows of OpenShift itself. This is not a rule file.

# Records of one change that lie this close together count once. An overlap this short between
# two files' clocks gives a warning at most.
sameChangeWithin: 2s
# The longest that a subject stays in the window `new`.
newFor: 10m
# Monitored phases that lie further apart than this belong to different CI jobs.
longestGapInJob: 12h
# The API server deletes events after this long, so a longer silence between two proves nothing.
eventsLiveFor: 3h
# How far an operator's event can lie from the transition time, or the monitor's record, of its change.
eventsLagUpTo: 1m
# A dump that ended longer than this before the newest evidence does not show the last state.
sameCaptureWithin: 15m

aliases:
  MCO: clusteroperator/machine-config
  CVO: clusterversion/version

# The value that a condition is assumed to keep when a complete watch records no change of it.
normal:
  ClusterOperator: {Available: 'True', Degraded: 'False', Progressing: 'False', Upgradeable: 'True'}
  ClusterVersion: {Available: 'True', Failing: 'False', Progressing: 'False', Upgradeable: Absent}

# A rule may name any condition type, but one that nearly matches these is taken for a typo.
conditions: [Available, Degraded, Progressing, Upgradeable, Failing, ReleaseAccepted, RetrievedUpdates,
  EvaluationConditionsDetected, Disabled, Updated, Updating, NodeDegraded, RenderDegraded, Ready,
  Installed, Succeeded, Deprecated]

# Other spellings of a fact's value, in lower case, and the one that rules use.
factSpellings:
  topology:
    ha: HighlyAvailable
    single: SingleReplica
    external: External
    dual: DualReplica
  platform:
    baremetal: metal

# With no marker and no ClusterVersion, this operator's Progressing=True shows an upgrade.
progressesOnlyInUpgrades: machine-config

# With no Infrastructure object and no word from CI, this message shows a single node.
singleNode: {operator: etcd, condition: Available, messageContains: 'EtcdMembersAvailable: 1 members are available'}

# What `explain` knows of nodes.
nodes:
  # The operator that updates them, and the pool that it waits for.
  operator: machine-config
  controlPlanePool: master
  # Plain words for a node's error, and the texts by which the error is known.
  faults:
    cannot be drained: [failed to drain]
    cannot pull an image: [podman pull, error pulling image, pinging container registry]
    cannot update the operating system: [failed to update OS, error running rpm-ostree]
    cannot update because files on disk were changed: [unexpected on-disk state, content mismatch]
  # An operator that says one of these while a control-plane node is out probably misses that node.
  missedBy: [requested instances are unavailable, available replica(s), members are available]

# The operators of the release payload, with their bug-tracker components as openshift/origin maps
# them. `since` is the first release that has the operator. `rewritesTransitionTimes` marks those
# that move lastTransitionTime with no change of status.
operators:
  authentication: {component: apiserver-auth}
  baremetal: {component: Bare Metal Hardware Provisioning}
  cloud-controller-manager: {component: Cloud Compute}
  cloud-credential: {component: Cloud Credential Operator}
  cluster-autoscaler: {component: Cluster Autoscaler}
  config-operator: {component: config-operator}
  console: {component: Management Console}
  control-plane-machine-set: {component: Cloud Compute}
  csi-snapshot-controller: {component: Storage}
  dns: {component: DNS}
  etcd: {component: Etcd}
  image-registry: {component: Image Registry}
  ingress: {component: Routing}
  insights: {component: Insights Operator}
  kube-apiserver: {component: kube-apiserver}
  kube-controller-manager: {component: kube-controller-manager}
  kube-scheduler: {component: kube-scheduler}
  kube-storage-version-migrator: {component: kube-storage-version-migrator}
  machine-api: {component: Cloud Compute}
  machine-approver: {component: Cloud Compute}
  machine-config: {component: Machine Config Operator}
  marketplace: {component: OLM}
  monitoring: {component: Monitoring}
  network: {component: Networking}
  node-tuning: {component: Node Tuning Operator, rewritesTransitionTimes: true}
  olm: {component: OLM, since: '4.18'}
  openshift-apiserver: {component: openshift-apiserver}
  openshift-controller-manager: {component: openshift-controller-manager}
  openshift-samples: {component: Samples, rewritesTransitionTimes: true}
  operator-lifecycle-manager: {component: OLM}
  operator-lifecycle-manager-catalog: {component: OLM}
  operator-lifecycle-manager-packageserver: {component: OLM}
  service-ca: {component: service-ca}
  storage: {component: Storage}
