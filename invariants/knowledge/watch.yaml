# What `holdfast watch` and `--cluster-now` read from a cluster, and what they keep of it. This is not a rule file.
# deploy/watch-rbac.yaml must allow each kind that a built-in set for OpenShift comes to need through this file.

# A cluster that serves one of these kinds is OpenShift.
openShiftKinds: [ClusterVersion, ClusterOperator]

# The kinds from which facts come. They are read along with OpenShift's and OLM's own kinds.
factKinds: [ClusterVersion, Infrastructure.config.openshift.io]

# What `explain --cluster-now` reads besides the kinds of the set `default`.
explainKinds: [Node, PodDisruptionBudget]

# The kinds that a window or a derived signal is computed from.
derivedFrom:
  upgrade: [ClusterVersion]
  cvo: [ClusterVersion]
  updated: [ClusterVersion]
  finishes: [ClusterVersion]
  idle: [ClusterOperator]
  node-update: [Node]
  pod-disruption: [Pod, Node]
  superseded: [Subscription, InstallPlan]

# The kind whose objects hold the subjects of another.
foundIn: {Container: Pod}

# A rule for any kind gets these, and the custom resources. Pods and Jobs come and go, so they need --kind.
usualKinds: [Node, Deployment, StatefulSet, DaemonSet, PersistentVolumeClaim]
# The groups that hold no custom resources.
builtInGroups: '^[^.]*$|(?<!gateway\.networking)\.k8s\.io$'
# In these groups, only a kind with a status subresource counts. The others hold tokens, images and the like.
platformGroups: '\.openshift\.io$'

# OLM copies a CSV into every namespace. This leaves the copies out when all namespaces are read.
labelSelectors:
  ClusterServiceVersion: '!olm.copiedFrom'

# The fields that are kept, besides those of the signals in kinds.yaml and in rule files, and those that health.yaml
# names. A path goes through every item of a list. A last key that ends in * stands for all keys that begin so.
fields:
  '*': [metadata.name, metadata.namespace, metadata.uid, metadata.generation, metadata.labels,
    metadata.creationTimestamp, metadata.deletionTimestamp, metadata.ownerReferences.kind, metadata.ownerReferences.name,
    status.conditions, status.observedGeneration, status.reason, status.message]
  ClusterVersion: [status, spec.clusterID, spec.channel, spec.overrides, spec.desiredUpdate]
  ClusterOperator: [status]
  Infrastructure: [status.platform, status.platformStatus.type, status.controlPlaneTopology, status.infrastructureName,
    status.apiServerURL]
  MachineConfigPool: [status, spec.paused, spec.maxUnavailable, spec.nodeSelector]
  Node: ["metadata.annotations['machineconfiguration.openshift.io/*']", spec.unschedulable]
  ClusterServiceVersion: [status, spec.install.spec.deployments.name, "metadata.annotations['olm.operatorNamespace']"]
  ClusterExtension: [status, spec.lifecycleState]
  ClusterObjectSet: [status, spec.lifecycleState, spec.progressDeadlineMinutes]
  Pod: [spec.nodeName, metadata.deletionGracePeriodSeconds]
  Deployment: [status.unavailableReplicas]

# Keys that are left out wherever they are in a status.
unwantedKeys: [lastHeartbeatTime, lastProbeTime, containerID, imageID, volumeMounts, allocatedResources, resources,
  user, dependents, relatedObjects, availableUpdates]

# A change of only these keys is not worth a line. A new message is, if a rule tests messages.
minorKeys: [message, lastTransitionTime, lastUpdateTime, lastUpdated]
