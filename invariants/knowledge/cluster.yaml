# How holdfast reads alerts, nodes' conditions, repeated events and metrics. This is not a rule file.

alerts:
  # It always fires. Where it is recorded, so is every other alert.
  heartbeat: Watchdog
  # The severities that are worth naming beside a violation, worst first.
  severities: [critical, warning]
  # Alerts that fire on many healthy clusters, and so explain no violation.
  routine: [AlertmanagerReceiversNotConfigured, CannotRetrieveUpdates, TechPreviewNoUpgrade]
  # The labels whose values follow the alert's name in its id. The first that it has counts.
  namingLabels: [name, poddisruptionbudget, deployment, statefulset, daemonset, persistentvolumeclaim, pool, node, pod]
  # Labels that say who evaluated or forwarded an alert, and not what it is about.
  droppedLabels: [__name__, alertstate, prometheus, prometheus_replica, openshift_io_alert_source, receive, tenant_id]

# The reasons that show a node's condition. `event` marks a Kubernetes event, which may be lost or
# aggregated. The others are written by CI's monitor. `outsideUpdate` marks those that it writes only
# for a node that is not updating.
nodeReasons:
  Ready: {type: Ready, status: 'True'}
  NotReady: {type: Ready, status: 'False'}
  UnexpectedNotReady: {type: Ready, status: 'False', outsideUpdate: true}
  NodeStatusUnknown: {type: Ready, status: Unknown}
  UnexpectedUnreachable: {type: Ready, status: Unknown, outsideUpdate: true}
  NodeDiskPressure: {type: DiskPressure, status: 'True'}
  NodeNoDiskPressure: {type: DiskPressure, status: 'False'}
  KubeletHasDiskPressure: {type: DiskPressure, status: 'True'}
  KubeletHasNoDiskPressure: {type: DiskPressure, status: 'False'}
  KubeletHasInsufficientMemory: {type: MemoryPressure, status: 'True'}
  KubeletHasSufficientMemory: {type: MemoryPressure, status: 'False'}
  KubeletHasInsufficientPID: {type: PIDPressure, status: 'True'}
  KubeletHasSufficientPID: {type: PIDPressure, status: 'False'}
  NodeReady: {type: Ready, status: 'True', event: true}
  NodeNotReady: {type: Ready, status: 'False', event: true}
  NodeHasDiskPressure: {type: DiskPressure, status: 'True', event: true}
  NodeHasNoDiskPressure: {type: DiskPressure, status: 'False', event: true}
  NodeHasInsufficientMemory: {type: MemoryPressure, status: 'True', event: true}
  NodeHasSufficientMemory: {type: MemoryPressure, status: 'False', event: true}
  NodeHasInsufficientPID: {type: PIDPressure, status: 'True', event: true}
  NodeHasSufficientPID: {type: PIDPressure, status: 'False', event: true}
# Those conditions on a healthy node.
healthyNode: {Ready: 'True', DiskPressure: 'False', MemoryPressure: 'False', PIDPressure: 'False'}

# An event is a RepeatedEvent once it has occurred this often.
repeatedFrom: 10

# The namespaces of the static pods, and the operator that installs each. Its events are in the
# namespace of that name with `-operator` at its end.
staticPods:
  openshift-etcd: etcd
  openshift-kube-apiserver: kube-apiserver
  openshift-kube-controller-manager: kube-controller-manager
  openshift-kube-scheduler: kube-scheduler

# An operator with no run level in openshift.yaml may have had this one, as openshift-apiserver once did.
# So it is out of order only beside the operators of earlier levels.
earliestUnlistedRunLevel: '30'

samples:
  # The CVO is scraped this often. It is the step of a series that is too short to show its own.
  scrapedEvery: 30s
  # Nothing is inferred between two samples that are further apart than this, as in PromQL.
  longestStep: 5m
