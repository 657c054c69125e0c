# What holdfast knows of some kinds of object, in the order of its reports. A kind that is not here is
# judged too, by the conventions in health.yaml. This is not a rule file.
#
#   name, group  as in the Kubernetes API
#   shortNames   what oc and its users type for it
#   formerNames  what older clusters call it
#   uniqueKeys   keys that no other kind has, which identify a pasted fragment that lacks its kind
#   conditions   all its condition types. They identify a fragment too, and show a typo in a rule
#   namespaced   whether its objects are in a namespace
#   onlyName     the name of its one object, if a cluster has only one
#   label        what reports put before an object's name, if not the kind's name
#   ownReader    whether a KindReader is written for it
#   monitored    whether CI's monitor records its conditions
#   olm          whether Operator Lifecycle Manager owns it
#   phaseOnly    whether its status has a phase in place of conditions
#   secret       whether its objects are never read
#   foundIn      for what is no kind of the API: the inputs that record it, as "cannot tell" names them
#   signals, health
#                as under `kinds` in a rule file: see docs/kinds.md

# The signals of every kind that has no reader of its own.
- name: '*'
  signals:
    phase: status.phase
    state: status.state // status.status // status.printableStatus // status.compliant
    reportedHealth: status.health // status.health.status
    ready: status.ready
    replicas: spec.replicas
    paused: spec.paused // spec.suspend // spec.suspended

# OpenShift
- {name: ClusterVersion, group: config.openshift.io, shortNames: [cv, cvo], onlyName: version, ownReader: true,
   monitored: true, uniqueKeys: [desired],
   health: {Unhealthy: Available=False or Failing=True, Progressing: Progressing=True, Healthy: Available=True}}
- {name: ClusterOperator, group: config.openshift.io, shortNames: [co, operator], ownReader: true, monitored: true,
   uniqueKeys: [relatedObjects],
   health: {Unhealthy: Available=False or Degraded=True, Progressing: Progressing=True, Healthy: Available=True}}
- {name: MachineConfigPool, group: machineconfiguration.openshift.io, shortNames: [mcp], label: pool, ownReader: true,
   uniqueKeys: [machineCount],
   health: {Unhealthy: Degraded=True, Progressing: Updating=True, Healthy: Updated=True}}
- {name: Node, shortNames: ['no'], label: node, ownReader: true, uniqueKeys: [kubeletVersion, taints],
   health: {Unhealthy: Ready=False or Ready=Unknown}}

# OLM
- {name: ClusterServiceVersion, group: operators.coreos.com, shortNames: [csv], namespaced: true, label: CSV,
   ownReader: true, olm: true, phaseOnly: true, uniqueKeys: [requirementStatus]}
- {name: ClusterExtension, group: olm.operatorframework.io, shortNames: [ce], label: extension, ownReader: true,
   olm: true, uniqueKeys: [activeRevisions, bundle]}
- {name: ClusterObjectSet, group: olm.operatorframework.io, formerNames: [ClusterExtensionRevision],
   label: revision, ownReader: true, olm: true}
- name: CatalogSource
  group: operators.coreos.com
  shortNames: [catsrc]
  namespaced: true
  olm: true
  uniqueKeys: [connectionState, lastObservedState, registryService]
  signals: {state: status.connectionState.lastObservedState, problem: status.reason, image: spec.image}
  health:
    Unhealthy: state=TRANSIENT_FAILURE or state=SHUTDOWN
    Healthy: state=READY or state=IDLE
    NotReady: state=CONNECTING or problem!=Absent
- name: Subscription
  group: operators.coreos.com
  shortNames: [sub, subs]
  namespaced: true
  olm: true
  uniqueKeys: [catalogHealth, currentCSV, installedCSV, installPlanRef]
  conditions: [CatalogSourcesUnhealthy, ResolutionFailed, InstallPlanMissing, InstallPlanPending, InstallPlanFailed,
    BundleUnpacking, BundleUnpackFailed, PackageDeprecated, ChannelDeprecated, BundleDeprecated]
  signals:
    package: spec.name
    channel: spec.channel
    source: spec.source
    sourceNamespace: spec.sourceNamespace
    currentCSV: status.currentCSV
    installedCSV: status.installedCSV // Absent
    state: status.state // Absent
    installPlan: status.installPlanRef.name // status.installplan.name
  # OLM deletes old InstallPlans, so a missing one is no fault once the operator is at its newest version.
  health:
    Unhealthy: ResolutionFailed=True or InstallPlanFailed=True or BundleUnpackFailed=True or CatalogSourcesUnhealthy=True
    Healthy: state=AtLatestKnown
    Suspended: InstallPlanPending.reason=RequiresApproval
    Progressing: state=UpgradeAvailable
- name: InstallPlan
  group: operators.coreos.com
  shortNames: [ip]
  namespaced: true
  olm: true
  uniqueKeys: [catalogSources, clusterServiceVersionNames, bundleLookups]
  signals:
    csvs: spec.clusterServiceVersionNames
    approved: spec.approved
    subscription: metadata.ownerReferences[kind=Subscription].name
  health: {Progressing: phase=Planning or phase=Installing, Unhealthy: Installed=False or phase=Failed,
    Suspended: phase=RequiresApproval or approved=False}
- name: OperatorGroup
  group: operators.coreos.com
  shortNames: [og]
  namespaced: true
  olm: true
  conditions: [MultipleOperatorGroups, ServiceAccountNotFound]
  signals: {targetNamespaces: status.namespaces // spec.targetNamespaces}
  health: {Unhealthy: MultipleOperatorGroups=True or ServiceAccountNotFound=True}

# Kubernetes. It leaves a count of 0 out of a status.
- name: Deployment
  group: apps
  shortNames: [deploy]
  namespaced: true
  uniqueKeys: [strategyType]
  signals:
    currentReplicas: status.replicas // 0
    updatedReplicas: status.updatedReplicas // 0
    readyReplicas: status.readyReplicas // 0
    availableReplicas: status.availableReplicas // 0
  health:
    Unhealthy: ReplicaFailure=True or Progressing.reason=ProgressDeadlineExceeded
    Suspended: paused=True and Available=True
    Progressing: >-
      (Available=True or Progressing.reason!=NewReplicaSetAvailable) and currentReplicas>0 and
      (updatedReplicas<signal.currentReplicas or availableReplicas<signal.replicas)
- name: StatefulSet
  group: apps
  shortNames: [sts]
  namespaced: true
  signals:
    updatedReplicas: status.updatedReplicas // 0
    readyReplicas: status.readyReplicas // 0
    currentRevision: status.currentRevision
    updateRevision: status.updateRevision
    # With a partition or OnDelete, old pods stay until someone acts.
    partition: spec.updateStrategy.rollingUpdate.partition // 0
    strategy: spec.updateStrategy.type // RollingUpdate
  health:
    Progressing: readyReplicas>0 and currentRevision!=signal.updateRevision and partition=0 and strategy=RollingUpdate
    NotReady: readyReplicas<signal.replicas
    Healthy: readyReplicas>=signal.replicas
- name: DaemonSet
  group: apps
  shortNames: [ds]
  namespaced: true
  signals:
    replicas: status.desiredNumberScheduled
    updatedReplicas: status.updatedNumberScheduled // 0
    readyReplicas: status.numberReady // 0
    strategy: spec.updateStrategy.type // RollingUpdate
  health:
    Progressing: readyReplicas>0 and updatedReplicas<signal.replicas and strategy=RollingUpdate
    NotReady: readyReplicas<signal.replicas
    Healthy: readyReplicas>=signal.replicas
- {name: ReplicaSet, group: apps, shortNames: [rs], namespaced: true, signals: {readyReplicas: status.readyReplicas // 0},
   health: {Unhealthy: ReplicaFailure=True, NotReady: readyReplicas<signal.replicas, Healthy: readyReplicas>=signal.replicas}}
- {name: ReplicationController, shortNames: [rc], namespaced: true, signals: {readyReplicas: status.readyReplicas // 0},
   health: {Unhealthy: ReplicaFailure=True, NotReady: readyReplicas<signal.replicas, Healthy: readyReplicas>=signal.replicas}}
- {name: Job, group: batch, namespaced: true, signals: {active: status.active // 0},
   health: {Unhealthy: Failed=True or FailureTarget=True, Healthy: Complete=True, Progressing: active>0}}
- {name: CronJob, group: batch, shortNames: [cj], namespaced: true}
- name: Pod
  shortNames: [po]
  namespaced: true
  uniqueKeys: [containerStatuses, qosClass]
  signals:
    job: metadata.ownerReferences[kind=Job].name
  health:
    Healthy: phase=Succeeded or superseded=True
    Unhealthy: phase=Failed or fault!=Absent
    NotReady: PodScheduled=False
    Progressing: Ready=False
- {name: Service, shortNames: [svc], namespaced: true,
   signals: {type: spec.type, address: 'status.loadBalancer.ingress[0].ip // status.loadBalancer.ingress[0].hostname // None'},
   health: {NotReady: type=LoadBalancer and address=None, Healthy: type=LoadBalancer}}
- {name: PersistentVolumeClaim, shortNames: [pvc], namespaced: true, health: {NotReady: phase=Pending}}
- {name: PersistentVolume, shortNames: [pv], health: {Suspended: phase=Released}}
- name: PodDisruptionBudget
  group: policy
  shortNames: [pdb]
  namespaced: true
  signals:
    disruptionsAllowed: status.disruptionsAllowed
    expectedPods: status.expectedPods
    currentHealthy: status.currentHealthy
    desiredHealthy: status.desiredHealthy
  health:
    Unhealthy: DisruptionAllowed.reason=SyncFailed
    NotReady: currentHealthy<signal.desiredHealthy and expectedPods>0
    Healthy: currentHealthy>=signal.desiredHealthy or DisruptionAllowed=True
- {name: HorizontalPodAutoscaler, group: autoscaling, shortNames: [hpa], namespaced: true,
   health: {Suspended: ScalingActive.reason=ScalingDisabled, Unhealthy: AbleToScale=False or ScalingActive=False}}
- {name: CustomResourceDefinition, group: apiextensions.k8s.io, shortNames: [crd]}
- {name: Namespace, shortNames: [ns]}
- {name: Secret, namespaced: true, secret: true}
- {name: ConfigMap, shortNames: [cm], namespaced: true, secret: true}

# Only the rules that name one of these kinds judge it.
- {name: Alert, foundIn: "a CI job's interval file, the metric ALERTS, oc adm inspect-alerts, or a dump", namespaced: true, label: alert}
- {name: Backend, foundIn: a CI job's interval file, label: backend}
- {name: RepeatedEvent, foundIn: "a CI job's interval file, or a must-gather", namespaced: true, label: event}
- {name: StaticPod, foundIn: "a CI job's interval file, or a must-gather", namespaced: true, label: static pod}
- {name: Container, foundIn: "a CI job's interval file, or a must-gather", namespaced: true, label: container}
