# The exceptions of the set `default`: the known faults that openshift/origin's operator tests
# excuse, without its blanket excuses (a failed upgrade; any Degraded in 4.18).
#
# origin keeps one list for a test phase that upgrades and one for a phase that does not. Here:
#   upgrade, with shorterThan: 10m   a short fault, wholly inside the upgrade
#   fact.upgradeCount!=0             any length, in a phase that upgrades
#   fact.upgradeCount=0              any length, in a phase that does not ("stable")
#   none of these                    both lists have the row
# No input tells fact.registryReplicas or fact.taintTest. Give them with --fact.
# Unlike those of the set `origin`, these rows go by release alone, and never by date.
version: 1
windows:
  progress-began-in-node-update: {from: Progressing=True and node-update, until: Progressing!=True}
exceptions:

# Available and Degraded, in every release, or up to 5.0.
- id: authentication-unavailable
  rules: [co-available]
  subjects: [authentication]
  reason: APIServices_(Error|PreconditionNotReady)|APIServerDeployment_(NoDeployment|NoPod|PreconditionNotFulfilled)|OAuthServerDeployment_NoDeployment|WellKnown_NotReady|OAuthServer(Route|Service)EndpointAccessibleController_EndpointUnavailable
  while: Available=False
  ticket: https://issues.redhat.com/browse/OCPBUGS-20056
- id: authentication-two-node-degraded
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-not-degraded]
  subjects: [authentication]
  reason: .*OAuthServerDeployment_UnavailablePod.*
  while: Degraded=True and fact.upgradeCount!=0 and (fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter)
- id: cloud-controller-manager-degraded
  rules: [co-not-degraded]
  subjects: [cloud-controller-manager]
  reason: SyncingFailed
  while: Degraded=True and upgrade and fact.release<5.1
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-42837
- id: cloud-controller-manager-degraded-stable
  rules: [co-not-degraded]
  subjects: [cloud-controller-manager]
  reason: SyncingFailed
  while: Degraded=True and fact.upgradeCount=0 and fact.release<5.1
  ticket: https://issues.redhat.com/browse/OCPBUGS-42837
- id: csi-snapshot-controller-two-node-unavailable
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-available]
  subjects: [csi-snapshot-controller]
  message: 'Waiting for Deployment'
  while: Available=False and fact.upgradeCount!=0 and (fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter)
- id: etcd-two-node-unavailable
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-available]
  subjects: [etcd]
  reason: (tnf-|TNF).*_JobRunning
  while: Available=False and fact.upgradeCount!=0 and (fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter)
- id: image-registry-degraded
  rules: [co-not-degraded]
  subjects: [image-registry]
  reason: NodeCADaemonControllerError|ProgressDeadlineExceeded|ImageConfigControllerError|Unavailable
  while: Degraded=True and upgrade and fact.release<5.1
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-66225
- id: image-registry-one-replica-vsphere
  rules: [co-available]
  subjects: [image-registry]
  while: Available=False and fact.upgradeCount!=0 and fact.registryReplicas=1 and fact.platform=vsphere
  ticket: https://issues.redhat.com/browse/OCPBUGS-22382
- id: image-registry-one-replica-ppc64le
  rules: [co-available]
  subjects: [image-registry]
  while: Available=False and fact.upgradeCount!=0 and fact.registryReplicas=1 and fact.architecture=ppc64le
  ticket: https://issues.redhat.com/browse/OCPBUGS-82160
- id: image-registry-one-replica-s390x
  rules: [co-available]
  subjects: [image-registry]
  while: Available=False and fact.upgradeCount!=0 and fact.registryReplicas=1 and fact.architecture=s390x
  ticket: https://issues.redhat.com/browse/OCPBUGS-86017
- id: image-registry-unavailable-stable
  rules: [co-available]
  subjects: [image-registry]
  while: Available=False and fact.upgradeCount=0
  ticket: https://issues.redhat.com/browse/OCPBUGS-66213
- id: ingress-unavailable
  rules: [co-available]
  subjects: [ingress]
  reason: IngressUnavailable
  while: Available=False and upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-92835
- id: ingress-unavailable-stable
  rules: [co-available]
  subjects: [ingress]
  reason: IngressUnavailable
  while: Available=False and fact.upgradeCount=0
  ticket: https://issues.redhat.com/browse/OCPBUGS-92835
- id: kube-apiserver-degraded
  rules: [co-not-degraded]
  subjects: [kube-apiserver]
  while: Degraded=True
  ticket: https://issues.redhat.com/browse/OCPBUGS-38661
- id: kube-controller-manager-degraded
  rules: [co-not-degraded]
  subjects: [kube-controller-manager]
  reason: NodeController_MasterNodesReady(::StaticPods_Error)?|StaticPods_Error
  while: Degraded=True and upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38662
- id: kube-controller-manager-degraded-stable
  rules: [co-not-degraded]
  subjects: [kube-controller-manager]
  while: Degraded=True and fact.upgradeCount=0
  ticket: https://issues.redhat.com/browse/OCPBUGS-38662
- id: kube-scheduler-degraded
  rules: [co-not-degraded]
  subjects: [kube-scheduler]
  reason: NodeController_MasterNodesReady(::StaticPods_Error)?|GuardController_SyncError::NodeController_MasterNodesReady
  while: Degraded=True and upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38663
- id: kube-scheduler-degraded-stable
  rules: [co-not-degraded]
  subjects: [kube-scheduler]
  while: Degraded=True and fact.upgradeCount=0
  ticket: https://issues.redhat.com/browse/OCPBUGS-38663
- id: kube-storage-version-migrator-unavailable
  rules: [co-available]
  subjects: [kube-storage-version-migrator]
  reason: KubeStorageVersionMigrator_Deploying
  while: Available=False and upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-65984
- id: kube-storage-version-migrator-unavailable-stable
  rules: [co-available]
  subjects: [kube-storage-version-migrator]
  reason: KubeStorageVersionMigrator_Deploying
  while: Available=False and fact.upgradeCount=0
  ticket: https://issues.redhat.com/browse/OCPBUGS-65984
- id: openshift-apiserver-unavailable
  rules: [co-available]
  subjects: [openshift-apiserver]
  reason: APIServices_Error|APIServerDeployment_(NoDeployment|NoPod|PreconditionNotFulfilled|UnavailablePod)
  while: Available=False and upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-23746
- id: openshift-apiserver-unavailable-stable
  rules: [co-available]
  subjects: [openshift-apiserver]
  reason: APIServices_Error|APIServerDeployment_(NoDeployment|NoPod|PreconditionNotFulfilled|UnavailablePod)
  while: Available=False and fact.upgradeCount=0
  ticket: https://issues.redhat.com/browse/OCPBUGS-23746
- id: openshift-apiserver-two-node-unavailable
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-available]
  subjects: [openshift-apiserver]
  reason: APIServices_PreconditionNotReady
  while: Available=False and upgrade and (fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter)
  shorterThan: 10m
- id: openshift-controller-manager-two-node-unavailable
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-available]
  subjects: [openshift-controller-manager]
  reason: _NoPodsAvailable
  while: Available=False and upgrade and (fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter)
  shorterThan: 10m
- id: openshift-samples-two-node-degraded
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-not-degraded]
  subjects: [openshift-samples]
  reason: APIServerServiceUnavailableError
  while: Degraded=True and upgrade and (fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter)
  shorterThan: 10m
- id: openshift-samples-two-node-unavailable
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-available]
  subjects: [openshift-samples]
  reason: SampleUpsertsPending
  while: Available=False and upgrade and (fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter)
  shorterThan: 10m
- id: packageserver-unavailable
  rules: [co-available]
  subjects: [operator-lifecycle-manager-packageserver]
  reason: ClusterServiceVersionNotSucceeded
  while: Available=False and upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-23744

# Available and Degraded, from 5.0 or 5.1.
- id: authentication-pod-degraded
  rules: [co-not-degraded]
  subjects: [authentication]
  reason: APIServerDeployment_UnavailablePod(::OAuthServerDeployment_UnavailablePod)?|OAuthServerDeployment_UnavailablePod
  while: Degraded=True and fact.upgradeCount!=0 and fact.release>=5.1
  ticket: https://issues.redhat.com/browse/OCPBUGS-111997
- id: image-registry-one-replica-other-platforms
  rules: [co-available]
  subjects: [image-registry]
  while: >-
    Available=False and fact.upgradeCount!=0 and fact.registryReplicas=1 and fact.release>=5.1 and
    (fact.platform=none or fact.platform=external or fact.platform=nutanix or fact.platform=kubevirt or
    fact.platform=equinixmetal or fact.platform=alibabacloud)
  ticket: https://issues.redhat.com/browse/OCPBUGS-66213
- id: olm-catalogd-unavailable
  rules: [co-available]
  subjects: [olm]
  reason: CatalogdDeploymentCatalogdControllerManager_Deploying
  while: Available=False and upgrade and fact.release>=5.0
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-105876
- id: csi-snapshot-controller-tainted
  why: A test taints one of the two nodes, and its pods have nowhere to go.
  rules: [co-available]
  subjects: [csi-snapshot-controller]
  message: Waiting for Deployment
  while: Available=False and fact.upgradeCount=0 and fact.topology=DualReplica and fact.taintTest=overlaps and fact.release>=5.0
  ticket: https://issues.redhat.com/browse/OCPBUGS-105606
- id: etcd-tainted
  why: A test taints one of the two nodes, and its pods have nowhere to go.
  rules: [co-available]
  subjects: [etcd]
  reason: (tnf-|TNF).*_JobRunning
  while: Available=False and fact.upgradeCount=0 and fact.topology=DualReplica and fact.taintTest=overlaps and fact.release>=5.0
  ticket: https://issues.redhat.com/browse/OCPBUGS-105606
- id: packageserver-tainted
  why: A test taints one of the two nodes, and its pods have nowhere to go.
  rules: [co-available]
  subjects: [operator-lifecycle-manager-packageserver]
  reason: ClusterServiceVersionNotSucceeded
  while: Available=False and fact.upgradeCount=0 and fact.topology=DualReplica and fact.taintTest=overlaps and fact.release>=5.0
  ticket: https://issues.redhat.com/browse/OCPBUGS-105606

# Available and Degraded, before 4.21.
- id: old-authentication-degraded
  rules: [co-not-degraded]
  subjects: [authentication]
  while: Degraded=True and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-38675
- id: old-cloud-credential-degraded
  rules: [co-not-degraded]
  subjects: [cloud-credential]
  reason: CredentialsFailing|StaticResourceReconcileFailed
  while: Degraded=True and upgrade and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-42872
- id: old-cloud-credential-degraded-stable
  rules: [co-not-degraded]
  subjects: [cloud-credential]
  while: Degraded=True and fact.upgradeCount=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-42872
- id: old-cluster-autoscaler-degraded
  rules: [co-not-degraded]
  subjects: [cluster-autoscaler]
  reason: MissingDependency
  while: Degraded=True and upgrade and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-42875
- id: old-cluster-autoscaler-degraded-stable
  rules: [co-not-degraded]
  subjects: [cluster-autoscaler]
  while: Degraded=True and fact.upgradeCount=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-42875
- id: old-console-degraded
  rules: [co-not-degraded]
  subjects: [console]
  while: Degraded=True and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-38676
- id: old-console-unavailable
  rules: [co-available]
  subjects: [console]
  reason: RouteHealth_(FailedGet|RouteNotAdmitted|StatusError)
  while: Available=False and fact.upgradeCount!=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-24041
- id: old-control-plane-machine-set-unavailable
  rules: [co-available]
  subjects: [control-plane-machine-set]
  reason: UnavailableReplicas
  while: Available=False and upgrade and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-20061
- id: old-dns-degraded
  rules: [co-not-degraded]
  subjects: [dns]
  reason: DNSDegraded
  while: Degraded=True and upgrade and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38666
- id: old-dns-degraded-stable
  rules: [co-not-degraded]
  subjects: [dns]
  reason: DNSDegraded
  while: Degraded=True and fact.upgradeCount=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-38750
- id: old-etcd-degraded
  rules: [co-not-degraded]
  subjects: [etcd]
  while: Degraded=True and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-38659
- id: old-image-registry-one-replica-unavailable
  rules: [co-available]
  subjects: [image-registry]
  while: Available=False and fact.upgradeCount!=0 and fact.registryReplicas=1 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-22382
- id: old-image-registry-one-replica-degraded
  rules: [co-not-degraded]
  subjects: [image-registry]
  while: Degraded!=False and upgrade and fact.registryReplicas=1 and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-22382
- id: old-image-registry-one-replica-unknown
  rules: [co-available]
  subjects: [image-registry]
  while: Available=Unknown and upgrade and fact.registryReplicas=1 and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-22382
- id: old-ingress-degraded-stable
  rules: [co-not-degraded]
  subjects: [ingress]
  while: Degraded=True and fact.upgradeCount=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-45921
- id: old-machine-api-degraded
  rules: [co-not-degraded]
  subjects: [machine-api]
  reason: SyncingFailed
  while: Degraded=True and upgrade and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-44332
- id: old-machine-config-degraded
  rules: [co-not-degraded]
  subjects: [machine-config]
  while: Degraded=True and fact.release<4.21
  ticket: https://issues.redhat.com/browse/MCO-1447
- id: old-machine-config-certificate
  rules: [co-available]
  subjects: [machine-config]
  reason: MachineConfigControllerFailed
  message: 'notAfter: Required value'
  while: Available=False and fact.upgradeCount!=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-22364
- id: old-machine-config-content-type
  rules: [co-available]
  subjects: [machine-config]
  message: 'missing HTTP content-type'
  while: Available=False and fact.upgradeCount!=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-24228
- id: old-monitoring-degraded
  rules: [co-not-degraded]
  subjects: [monitoring]
  while: Degraded=True and fact.upgradeCount!=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-39026
- id: old-monitoring-unavailable
  rules: [co-available]
  subjects: [monitoring]
  reason: PlatformTasksFailed|Updating(Alertmanager|ConsolePluginComponents|PrometheusK8S|PrometheusOperator)Failed
  while: Available=False and fact.upgradeCount!=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-23745
- id: old-monitoring-available-unknown
  rules: [co-available]
  subjects: [monitoring]
  reason: UpdatingPrometheusFailed
  while: Available=Unknown and fact.upgradeCount!=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-23745
- id: old-monitoring-degraded-unknown
  rules: [co-not-degraded]
  subjects: [monitoring]
  reason: UpdatingPrometheusFailed
  while: Degraded=Unknown and fact.upgradeCount!=0 and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-23745
- id: old-network-degraded
  rules: [co-not-degraded]
  subjects: [network]
  while: Degraded=True and fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-38668
- id: old-olm-unavailable
  rules: [co-available]
  subjects: [olm]
  reason: (CatalogdDeploymentCatalogd|OperatorcontrollerDeploymentOperatorController)ControllerManager_Deploying
  while: Available=False and upgrade and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-62517
- id: old-openshift-controller-manager-degraded
  rules: [co-not-degraded]
  subjects: [openshift-controller-manager]
  reason: OpenshiftControllerManagerStaticResources_SyncError
  while: Degraded=True and upgrade and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-42870
- id: old-openshift-samples-degraded
  rules: [co-not-degraded]
  subjects: [openshift-samples]
  reason: APIServerServiceUnavailableError
  while: Degraded=True and upgrade and fact.release<4.21
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38679

# Progressing while nodes update, in every release.
- id: ingress-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [ingress]
  reason: Reconciling
  ticket: https://issues.redhat.com/browse/OCPBUGS-62627
- id: kube-storage-version-migrator-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [kube-storage-version-migrator]
  reason: KubeStorageVersionMigrator_Deploying
  ticket: https://issues.redhat.com/browse/OCPBUGS-62629
- id: network-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [network]
  reason: Deploying|MachineConfig
  ticket: https://issues.redhat.com/browse/OCPBUGS-85677
- id: openshift-controller-manager-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [openshift-controller-manager]
  reason: .*_DesiredStateNotYetAchieved
  ticket: https://issues.redhat.com/browse/OCPBUGS-63116
- id: service-ca-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [service-ca]
  reason: _ManagedDeploymentsAvailable
  ticket: https://issues.redhat.com/browse/OCPBUGS-62633
- id: authentication-two-node-follows-nodes
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [authentication]
  reason: APIServerDeployment_(NewGeneration|PodsUpdating)
  while: fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter
- id: etcd-two-node-follows-nodes
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [etcd]
  reason: NodeInstaller|EtcdMembers_MembersNotStarted|(tnf-|TNF).*_JobRunning
  while: fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter
- id: openshift-apiserver-two-node-follows-nodes
  why: Two control-plane nodes leave no spare while one reboots.
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [openshift-apiserver]
  reason: OperatorConfig_NewGeneration
  while: fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter

# Progressing while nodes update, from 5.0 or 5.1.
- id: baremetal-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [baremetal]
  reason: SyncingResources
  while: fact.release>=5.0
  ticket: https://issues.redhat.com/browse/OCPBUGS-105461
- id: image-registry-two-node-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [image-registry]
  reason: 'NodeCADaemonProgressing(::.*)?'
  while: progress-began-in-node-update and (fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter) and fact.release>=5.1
  ticket: https://issues.redhat.com/browse/OCPBUGS-109671

# Progressing while nodes update, before 4.21.
- id: old-console-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [console]
  reason: SyncLoopRefresh_InProgress
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-64688
- id: old-csi-snapshot-controller-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [csi-snapshot-controller]
  reason: CSISnapshotController_Deploying
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-62624
- id: old-dns-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [dns]
  reason: DNSReportsProgressingIsTrue
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-62623
- id: old-image-registry-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [image-registry]
  reason: NodeCADaemonUnavailable::Ready|DeploymentNotCompleted
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-62626
- id: old-node-tuning-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [node-tuning]
  reason: Reconciling|ProfileProgressing
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-62632
- id: old-olm-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [olm]
  reason: .*ControllerManager_Deploying
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-62635
- id: old-packageserver-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [operator-lifecycle-manager-packageserver]
  reason: ''
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-63672
- id: old-storage-follows-nodes
  rules: [co-quiet-during-mco, co-quiet-in-disruption]
  subjects: [storage]
  reason: .*_Deploying
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-62634

# No Progressing in a minor or major upgrade.
- id: baremetal-silent
  rules: [co-progress-on-upgrade]
  subjects: [baremetal]
  while: fact.release<5.1
  ticket: https://issues.redhat.com/browse/OCPBUGS-66101
- id: cloud-controller-manager-silent
  rules: [co-progress-on-upgrade]
  subjects: [cloud-controller-manager]
  while: fact.release<5.1
  ticket: https://issues.redhat.com/browse/OCPBUGS-64852
- id: openshift-samples-silent
  rules: [co-progress-on-upgrade]
  subjects: [openshift-samples]
  ticket: https://issues.redhat.com/browse/OCPBUGS-65647
- id: operator-lifecycle-manager-silent
  rules: [co-progress-on-upgrade]
  subjects: [operator-lifecycle-manager]
  ticket: https://issues.redhat.com/browse/OCPBUGS-65583
- id: old-cloud-credential-silent
  rules: [co-progress-on-upgrade]
  subjects: [cloud-credential]
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-65580
- id: old-cluster-autoscaler-silent
  rules: [co-progress-on-upgrade]
  subjects: [cluster-autoscaler]
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-65578
- id: old-insights-silent
  rules: [co-progress-on-upgrade]
  subjects: [insights]
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-65582
- id: old-kube-scheduler-silent
  rules: [co-progress-on-upgrade]
  subjects: [kube-scheduler]
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-65941
- id: old-marketplace-silent
  rules: [co-progress-on-upgrade]
  subjects: [marketplace]
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-65581
- id: old-olm-silent
  rules: [co-progress-on-upgrade]
  subjects: [olm]
  while: fact.release<4.21
  ticket: https://issues.redhat.com/browse/OCPBUGS-65623
- id: brief-wait
  why: An operator that kept the CVO waiting for under 3 minutes had little progress to report.
  rules: [co-progress-on-upgrade]
  measure: cvo=Waiting
  shorterThan: 3m

# holdfast's own.
- id: still-settling
  why: In the middle of an upgrade, a young fault is not yet the state that the cluster is left in.
  rules: [co-healthy-at-capture]
  while: upgrade
  shorterThan: 10m
- id: cluster-api-blip
  why: A write conflict degrades it for milliseconds in healthy clusters. origin does not judge it.
  rules: [co-not-degraded]
  subjects: [cluster-api]
  while: not upgrade
  shorterThan: 1m
