# The exceptions of the set `cluster`. Those for events are the repeats that openshift/origin allows.
version: 1
exceptions:

- id: readiness-probe-failed
  why: The kubelet sends a ProbeError for the same probe in a platform namespace, and that is judged.
  rules: [events-do-not-repeat]
  reason: Unhealthy
  message: Readiness probe failed
- id: guard-pod-probes
  why: A guard pod is unready for as long as its static pod restarts.
  rules: [events-do-not-repeat]
  subjects: ['*/openshift-kube-*/*guard*', '*/openshift-etcd/*guard*']
  reason: ProbeError|Unhealthy
  message: Readiness probe
- id: api-server-probes
  why: origin has tests of their own for these probes, with higher limits.
  rules: [events-do-not-repeat]
  subjects: ['*/openshift-config-operator/*', '*/openshift-oauth-apiserver/*']
  reason: ProbeError|Unhealthy|ReadinessFailed
  message: Client.Timeout exceeded|connection refused
- id: prometheus-probes
  why: Prometheus takes minutes to stop while its node drains.
  rules: [events-do-not-repeat]
  subjects: ['*/openshift-monitoring/Unhealthy:prometheus-k8s-*']
  message: Readiness probe errored
  while: repeats<=100 and fact.upgradeCount!=0
- id: catalog-startup-probes
  why: A catalog takes a minute or more to build its cache.
  rules: [events-do-not-repeat]
  subjects: ['*/openshift-marketplace/*-operators-*']
  message: Startup probe failed
- id: container-back-off
  why: containers-do-not-crash judges the exits themselves.
  rules: [events-do-not-repeat]
  reason: BackOff
  message: Back-off restarting failed container|Back-off pulling image .*registry\.redhat\.io
- id: kubelet-restarts
  why: The kubelet sends these many times while it registers its node.
  rules: [events-do-not-repeat]
  reason: NodeHasNoDiskPressure|NodeHasSufficientMemory|NodeHasSufficientPID
- id: pod-waits-for-its-node
  why: A pod that needs a certain node cannot be scheduled while that node is cordoned.
  rules: [events-do-not-repeat]
  reason: FailedScheduling
  message: didn't match Pod's node affinity/selector|node\(s\) were unschedulable
- id: etcd-certificates-not-copied-yet
  why: The installer waits for the secrets of each new revision.
  rules: [events-do-not-repeat]
  reason: RequiredInstallerResourcesMissing
  message: 'secrets: etcd-all-certs-'
- id: endpoint-slices-conflict
  why: Two writers race, and the controller tries again.
  rules: [events-do-not-repeat]
  reason: FailedToUpdateEndpointSlices
- id: controller-manager-rollouts
  why: Kubernetes combines the events of several rollouts into one.
  rules: [events-do-not-repeat]
  subjects: ['*/openshift-controller-manager/*', '*/openshift-route-controller-manager/*']
  reason: ScalingReplicaSet
- id: no-capacity-in-zone
  why: AWS has no machine of that type for now, and the machine API tries again.
  rules: [events-do-not-repeat]
  reason: FailedCreate
  message: InsufficientInstanceCapacity
- id: user-api-check
  rules: [events-do-not-repeat]
  reason: OpenShiftAPICheckFailed
  message: user.openshift.io.v1.*503
  ticket: https://bugzilla.redhat.com/show_bug.cgi?id=2017435

# Only where the cluster upgrades.
- id: operands-in-transition
  why: Static pods run two versions until the last node has the new revision.
  rules: [events-do-not-repeat]
  subjects: ['*/openshift-etcd-operator/*', '*/openshift-kube-*-operator/*']
  reason: MultipleVersions|UnhealthyEtcdMember
  while: fact.upgradeCount!=0
- id: network-not-ready-after-reboot
  rules: [events-do-not-repeat]
  reason: NetworkNotReady
  message: (?i)No CNI configuration file
  while: fact.upgradeCount!=0
  ticket: https://bugzilla.redhat.com/show_bug.cgi?id=1986370
