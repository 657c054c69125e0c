# The exceptions of the set `origin`, row by row as openshift/origin has had them.
#
# A window `origin-since-*` is one change to origin's lists. It names the release that origin's main
# branch was at, and the first day on which the change can have been in a run. Older releases keep the
# rows that they branched off with. A row that the change added asks for the window, a row that it
# removed asks for `not` the window, and a row that asks for none has held throughout.
# docs/origin.md has the sources, and the steps to follow for a new change.
version: 1
windows:
  origin-old: fact.release<4.21
  origin-new: fact.release>=4.21
  # Pull request 30602.
  origin-since-3m-wait: fact.release>4.21 or (fact.release=4.21 and fact.date>=2025-12-12)
  # 30762.
  origin-since-failed-excused: fact.release>4.22 or (fact.release=4.22 and fact.date>=2026-02-06)
  # 31081 and 31112. Which of the two removed which row is not known.
  origin-since-cleanup: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-04-29)
  # 31150 and 31172.
  origin-since-olm-fixed: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-05-12)
  # 31138. Its backport to 4.22, 31184, is not known to be merged.
  origin-since-two-node-rows: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-05-15)
  # 30775.
  origin-since-single-node-skipped: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-05-21)
  # 31190.
  origin-since-s390x-row: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-05-28)
  # 31346.
  origin-since-ingress-fixed: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-06-30)
  # 31280 for console, 31345 for ingress, and 31457 for the gaps between waits.
  origin-since-late-july: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-07-29)
  # 31499 and 31501.
  origin-since-more-two-node-rows: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-08-12)
  # 31511.
  origin-since-baremetal-progresses: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-08-14)
  # 31518. Its revert, 31648, is not known to be merged.
  origin-since-catalogd-row: fact.release>5.0 or (fact.release=5.0 and fact.date>=2026-08-15)
  # 31469 and 31471, which waited for 5.0 to branch off, and 31517.
  origin-since-5.1: fact.release>=5.1
  # 31535.
  origin-since-authentication-row: fact.release>5.1 or (fact.release=5.1 and fact.date>=2026-08-20)
  # 31544.
  origin-since-more-platforms: fact.release>5.1 or (fact.release=5.1 and fact.date>=2026-08-22)

  # No row asks for this one. Rule files that include the set may.
  origin-interim: fact.release=4.22 or (fact.release>4.22 and fact.release<=5.0 and fact.date<2026-07-29)
  origin-upgrade: fact.upgradeCount!=0
  origin-stable: fact.upgradeCount=0
  origin-two-node: fact.topology=DualReplica or fact.topology=HighlyAvailableArbiter
  origin-is-unavailable: monitor:Available=False
  origin-is-degraded: monitor:Degraded=True
  origin-began-in-node-update: {from: monitor:Progressing=True and node-update, until: monitor:Progressing!=True}
  # holdfast does not read when tests ran, so the user says it: --fact taintTest=overlaps.
  origin-in-taint-test: origin-stable and fact.topology=DualReplica and fact.taintTest=overlaps
exceptions:

# Available and Degraded, for any operator. A row for a single node needs no end, here or below:
# the rules are skipped from then on.
- id: origin-failed-upgrade
  rules: [origin-available, origin-degraded]
  while: origin-upgrade and CVO monitor:failed=True and origin-since-failed-excused
- id: origin-lone-recovery
  why: A recovery with no fault before it is a flake. The span that the monitor makes up for it has these words.
  rules: [origin-available, origin-degraded]
  reason: Unknown
  message: ^Unknown$
- id: origin-stable-available-unknown
  rules: [origin-available]
  while: origin-stable and monitor:Available=Unknown
- id: origin-stable-degraded-unknown
  rules: [origin-degraded]
  while: origin-stable and monitor:Degraded=Unknown
- id: origin-old-single-node
  rules: [origin-available, origin-degraded]
  while: fact.topology=SingleReplica and suite-upgrade
  shorterThan: 10m
- id: origin-single-node-upgrade
  rules: [origin-available, origin-degraded]
  while: fact.topology=SingleReplica and origin-upgrade and origin-since-failed-excused
- id: origin-4.18-degraded
  rules: [origin-degraded]
  while: origin-is-degraded and fact.release<4.19
  ticket: https://issues.redhat.com/browse/TRT-1575

# Available and Degraded, in a phase that upgrades. Where a fault only got a new ticket, the old row
# stands after the new one and lasts as long, so that it holds for a run with no date or release.
- id: origin-authentication-unavailable
  rules: [origin-available]
  subjects: [authentication]
  reason: APIServices_(Error|PreconditionNotReady)|APIServerDeployment_(NoDeployment|NoPod|PreconditionNotFulfilled)|OAuthServerDeployment_NoDeployment|WellKnown_NotReady|OAuthServer(Route|Service)EndpointAccessibleController_EndpointUnavailable
  while: origin-is-unavailable and origin-upgrade
  ticket: https://issues.redhat.com/browse/OCPBUGS-20056
- id: origin-old-authentication-degraded
  rules: [origin-degraded]
  subjects: [authentication]
  while: origin-is-degraded and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-38675
- id: origin-new-authentication-degraded
  rules: [origin-degraded]
  subjects: [authentication]
  reason: .*OAuthServerDeployment_UnavailablePod.*
  while: origin-is-degraded and origin-upgrade and origin-two-node and origin-since-two-node-rows
- id: origin-authentication-pod-degraded
  rules: [origin-degraded]
  subjects: [authentication]
  reason: APIServerDeployment_UnavailablePod(::OAuthServerDeployment_UnavailablePod)?|OAuthServerDeployment_UnavailablePod
  while: origin-is-degraded and origin-upgrade and origin-since-authentication-row
  ticket: https://issues.redhat.com/browse/OCPBUGS-111997
- id: origin-cloud-controller-manager-degraded
  rules: [origin-degraded]
  subjects: [cloud-controller-manager]
  reason: SyncingFailed
  while: origin-is-degraded and suite-upgrade and not origin-since-5.1
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-42837
- id: origin-cloud-credential-degraded
  rules: [origin-degraded]
  subjects: [cloud-credential]
  reason: CredentialsFailing|StaticResourceReconcileFailed
  while: origin-is-degraded and suite-upgrade and not origin-since-cleanup
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-42872
- id: origin-old-cluster-autoscaler-degraded
  rules: [origin-degraded]
  subjects: [cluster-autoscaler]
  reason: MissingDependency
  while: origin-is-degraded and suite-upgrade and not origin-since-cleanup
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-42875
- id: origin-old-console-degraded
  rules: [origin-degraded]
  subjects: [console]
  while: origin-is-degraded and origin-upgrade and not origin-since-late-july
  ticket: https://issues.redhat.com/browse/OCPBUGS-38676
- id: origin-old-console-unavailable
  rules: [origin-available]
  subjects: [console]
  reason: RouteHealth_(FailedGet|RouteNotAdmitted|StatusError)
  while: origin-is-unavailable and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-24041
- id: origin-old-control-plane-machine-set-unavailable
  rules: [origin-available]
  subjects: [control-plane-machine-set]
  reason: UnavailableReplicas
  while: origin-is-unavailable and suite-upgrade and origin-old
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-20061
- id: origin-csi-snapshot-controller-unavailable
  rules: [origin-available]
  subjects: [csi-snapshot-controller]
  message: Waiting for Deployment
  while: origin-is-unavailable and origin-upgrade and origin-two-node
- id: origin-old-dns-degraded
  rules: [origin-degraded]
  subjects: [dns]
  reason: DNSDegraded
  while: origin-is-degraded and suite-upgrade and not origin-since-cleanup
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38666
- id: origin-old-etcd-degraded
  rules: [origin-degraded]
  subjects: [etcd]
  while: origin-is-degraded and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-38659
- id: origin-new-etcd-unavailable
  rules: [origin-available]
  subjects: [etcd]
  reason: tnf-.*_JobRunning
  while: origin-is-unavailable and origin-upgrade and origin-two-node and origin-since-two-node-rows
- id: origin-etcd-fencing-job-unavailable
  rules: [origin-available]
  subjects: [etcd]
  reason: TNF.*_JobRunning
  while: origin-is-unavailable and origin-upgrade and origin-two-node and origin-since-more-two-node-rows
  ticket: https://issues.redhat.com/browse/OCPBUGS-105466
- id: origin-new-image-registry-degraded
  rules: [origin-degraded]
  subjects: [image-registry]
  reason: NodeCADaemonControllerError|ProgressDeadlineExceeded
  while: origin-is-degraded and suite-upgrade and origin-new and not origin-since-5.1
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-66225
- id: origin-old-image-registry-degraded
  rules: [origin-degraded]
  subjects: [image-registry]
  reason: NodeCADaemonControllerError|ProgressDeadlineExceeded
  while: origin-is-degraded and suite-upgrade and not origin-since-5.1
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38667
- id: origin-new-image-registry-degraded-2
  rules: [origin-degraded]
  subjects: [image-registry]
  reason: ImageConfigControllerError|Unavailable
  while: origin-is-degraded and suite-upgrade and fact.release>=4.22 and not origin-since-5.1
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-66225
- id: origin-old-image-registry-unavailable
  rules: [origin-available]
  subjects: [image-registry]
  while: origin-is-unavailable and origin-upgrade and origin-old and fact.registryReplicas=1
  ticket: https://issues.redhat.com/browse/OCPBUGS-22382
- id: origin-old-image-registry-degraded-2
  rules: [origin-degraded]
  subjects: [image-registry]
  while: origin-is-degraded and suite-upgrade and origin-old and fact.registryReplicas=1
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-22382
- id: origin-old-image-registry-degraded-3
  rules: [origin-degraded]
  subjects: [image-registry]
  while: monitor:Degraded=Unknown and suite-upgrade and origin-old and fact.registryReplicas=1
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-22382
- id: origin-old-image-registry-unavailable-2
  rules: [origin-available]
  subjects: [image-registry]
  while: monitor:Available=Unknown and suite-upgrade and origin-old and fact.registryReplicas=1
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-22382
- id: origin-new-image-registry-unavailable
  rules: [origin-available]
  subjects: [image-registry]
  while: origin-is-unavailable and origin-upgrade and fact.registryReplicas=1 and fact.platform=vsphere
  ticket: https://issues.redhat.com/browse/OCPBUGS-22382
- id: origin-new-image-registry-unavailable-2
  rules: [origin-available]
  subjects: [image-registry]
  while: origin-is-unavailable and origin-upgrade and fact.registryReplicas=1 and fact.architecture=ppc64le and fact.release>=5.0
  ticket: https://issues.redhat.com/browse/OCPBUGS-82160
- id: origin-new-image-registry-unavailable-3
  rules: [origin-available]
  subjects: [image-registry]
  while: origin-is-unavailable and origin-upgrade and fact.registryReplicas=1 and fact.architecture=s390x and origin-since-s390x-row
  ticket: https://issues.redhat.com/browse/OCPBUGS-86017
- id: origin-image-registry-one-replica-unavailable
  rules: [origin-available]
  subjects: [image-registry]
  while: >-
    origin-is-unavailable and origin-upgrade and fact.registryReplicas=1 and origin-since-more-platforms and
    (fact.platform=none or fact.platform=external or fact.platform=nutanix or fact.platform=kubevirt or
    fact.platform=equinixmetal or fact.platform=alibabacloud)
  ticket: https://issues.redhat.com/browse/OCPBUGS-66213
- id: origin-new-ingress-unavailable
  rules: [origin-available]
  subjects: [ingress]
  reason: IngressUnavailable
  while: origin-is-unavailable and suite-upgrade and origin-since-late-july
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-92835
- id: origin-old-ingress-unavailable
  rules: [origin-available]
  subjects: [ingress]
  reason: IngressUnavailable
  while: origin-is-unavailable and suite-upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-25739
- id: origin-kube-apiserver-degraded
  rules: [origin-degraded]
  subjects: [kube-apiserver]
  while: origin-is-degraded and origin-upgrade
  ticket: https://issues.redhat.com/browse/OCPBUGS-38661
- id: origin-kube-controller-manager-degraded
  rules: [origin-degraded]
  subjects: [kube-controller-manager]
  reason: NodeController_MasterNodesReady(::StaticPods_Error)?
  while: origin-is-degraded and suite-upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38662
- id: origin-new-kube-controller-manager-degraded
  rules: [origin-degraded]
  subjects: [kube-controller-manager]
  reason: StaticPods_Error
  while: origin-is-degraded and suite-upgrade and origin-new
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38662
- id: origin-kube-scheduler-degraded
  rules: [origin-degraded]
  subjects: [kube-scheduler]
  reason: NodeController_MasterNodesReady(::StaticPods_Error)?
  while: origin-is-degraded and suite-upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38663
- id: origin-new-kube-scheduler-degraded
  rules: [origin-degraded]
  subjects: [kube-scheduler]
  reason: GuardController_SyncError::NodeController_MasterNodesReady
  while: origin-is-degraded and suite-upgrade and origin-new
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38663
- id: origin-new-kube-storage-version-migrator-unavailable
  rules: [origin-available]
  subjects: [kube-storage-version-migrator]
  reason: KubeStorageVersionMigrator_Deploying
  while: origin-is-unavailable and suite-upgrade and origin-new
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-65984
- id: origin-old-kube-storage-version-migrator-unavailable
  rules: [origin-available]
  subjects: [kube-storage-version-migrator]
  reason: KubeStorageVersionMigrator_Deploying
  while: origin-is-unavailable and suite-upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-20062
- id: origin-old-machine-api-degraded
  rules: [origin-degraded]
  subjects: [machine-api]
  reason: SyncingFailed
  while: origin-is-degraded and suite-upgrade and not origin-since-cleanup
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-44332
- id: origin-old-machine-config-degraded
  rules: [origin-degraded]
  subjects: [machine-config]
  while: origin-is-degraded and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/MCO-1447
- id: origin-old-machine-config-unavailable
  rules: [origin-available]
  subjects: [machine-config]
  reason: MachineConfigControllerFailed
  message: 'notAfter: Required value'
  while: origin-is-unavailable and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-22364
- id: origin-old-machine-config-unavailable-2
  rules: [origin-available]
  subjects: [machine-config]
  message: missing HTTP content-type
  while: origin-is-unavailable and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-24228
- id: origin-old-monitoring-degraded
  rules: [origin-degraded]
  subjects: [monitoring]
  while: origin-is-degraded and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-39026
- id: origin-old-monitoring-unavailable
  rules: [origin-available]
  subjects: [monitoring]
  reason: PlatformTasksFailed|Updating(Alertmanager|ConsolePluginComponents|PrometheusK8S|PrometheusOperator)Failed
  while: origin-is-unavailable and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-23745
- id: origin-old-monitoring-unavailable-2
  rules: [origin-available]
  subjects: [monitoring]
  reason: UpdatingPrometheusFailed
  while: monitor:Available=Unknown and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-23745
- id: origin-old-monitoring-degraded-2
  rules: [origin-degraded]
  subjects: [monitoring]
  reason: UpdatingPrometheusFailed
  while: monitor:Degraded=Unknown and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-23745
- id: origin-old-network-degraded
  rules: [origin-degraded]
  subjects: [network]
  while: origin-is-degraded and origin-upgrade and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-38668
- id: origin-old-olm-unavailable
  rules: [origin-available]
  subjects: [olm]
  reason: (CatalogdDeploymentCatalogd|OperatorcontrollerDeploymentOperatorController)ControllerManager_Deploying
  while: origin-is-unavailable and suite-upgrade and not origin-since-olm-fixed
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-62517
- id: origin-olm-controllers-unavailable
  rules: [origin-available]
  subjects: [olm]
  reason: .*ControllerManager_Deploying
  while: origin-is-unavailable and suite-upgrade and origin-new and not origin-since-olm-fixed
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-62517
- id: origin-olm-catalogd-unavailable
  rules: [origin-available]
  subjects: [olm]
  reason: CatalogdDeploymentCatalogdControllerManager_Deploying
  while: origin-is-unavailable and suite-upgrade and origin-since-catalogd-row
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-105876
- id: origin-openshift-apiserver-unavailable
  rules: [origin-available]
  subjects: [openshift-apiserver]
  reason: APIServices_Error|APIServerDeployment_(NoDeployment|NoPod|PreconditionNotFulfilled|UnavailablePod)
  while: origin-is-unavailable and suite-upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-23746
- id: origin-new-openshift-apiserver-unavailable
  rules: [origin-available]
  subjects: [openshift-apiserver]
  reason: APIServices_PreconditionNotReady
  while: origin-is-unavailable and suite-upgrade and origin-two-node and origin-since-two-node-rows
  shorterThan: 10m
- id: origin-old-openshift-controller-manager-degraded
  rules: [origin-degraded]
  subjects: [openshift-controller-manager]
  reason: OpenshiftControllerManagerStaticResources_SyncError
  while: origin-is-degraded and suite-upgrade and not origin-since-cleanup
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-42870
- id: origin-new-openshift-controller-manager-unavailable
  rules: [origin-available]
  subjects: [openshift-controller-manager]
  reason: _NoPodsAvailable
  while: origin-is-unavailable and suite-upgrade and origin-two-node and origin-since-two-node-rows
  shorterThan: 10m
- id: origin-old-openshift-samples-degraded
  rules: [origin-degraded]
  subjects: [openshift-samples]
  reason: APIServerServiceUnavailableError
  while: origin-is-degraded and suite-upgrade and not origin-since-cleanup
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-38679
- id: origin-new-openshift-samples-degraded
  rules: [origin-degraded]
  subjects: [openshift-samples]
  reason: APIServerServiceUnavailableError
  while: origin-is-degraded and suite-upgrade and origin-two-node and origin-since-two-node-rows
  shorterThan: 10m
- id: origin-new-openshift-samples-unavailable
  rules: [origin-available]
  subjects: [openshift-samples]
  reason: SampleUpsertsPending
  while: origin-is-unavailable and suite-upgrade and origin-two-node and origin-since-two-node-rows
  shorterThan: 10m
- id: origin-packageserver-unavailable
  rules: [origin-available]
  subjects: [operator-lifecycle-manager-packageserver]
  reason: ClusterServiceVersionNotSucceeded
  while: origin-is-unavailable and suite-upgrade
  shorterThan: 10m
  ticket: https://issues.redhat.com/browse/OCPBUGS-23744

# Available and Degraded, in a phase that does not.
- id: origin-authentication-unavailable-stable
  rules: [origin-available]
  subjects: [authentication]
  reason: APIServices_(Error|PreconditionNotReady)|APIServerDeployment_(NoDeployment|NoPod|PreconditionNotFulfilled)|OAuthServerDeployment_NoDeployment|WellKnown_NotReady|OAuthServer(Route|Service)EndpointAccessibleController_EndpointUnavailable
  while: origin-is-unavailable and origin-stable
  ticket: https://issues.redhat.com/browse/OCPBUGS-20056
- id: origin-new-image-registry-unavailable-stable
  rules: [origin-available]
  subjects: [image-registry]
  while: origin-is-unavailable and origin-stable and origin-new
  ticket: https://issues.redhat.com/browse/OCPBUGS-66213
- id: origin-old-image-registry-unavailable-stable
  rules: [origin-available]
  subjects: [image-registry]
  while: origin-is-unavailable and origin-stable
- id: origin-new-openshift-apiserver-unavailable-stable
  rules: [origin-available]
  subjects: [openshift-apiserver]
  reason: APIServices_Error|APIServerDeployment_(NoDeployment|NoPod|PreconditionNotFulfilled|UnavailablePod)
  while: origin-is-unavailable and origin-stable and origin-new
  ticket: https://issues.redhat.com/browse/OCPBUGS-23746
- id: origin-new-kube-storage-version-migrator-unavailable-stable
  rules: [origin-available]
  subjects: [kube-storage-version-migrator]
  reason: KubeStorageVersionMigrator_Deploying
  while: origin-is-unavailable and origin-stable and origin-new
  ticket: https://issues.redhat.com/browse/OCPBUGS-65984
- id: origin-new-ingress-unavailable-stable
  rules: [origin-available]
  subjects: [ingress]
  reason: IngressUnavailable
  while: origin-is-unavailable and origin-stable and origin-since-late-july
  ticket: https://issues.redhat.com/browse/OCPBUGS-92835
- id: origin-console-unavailable-stable
  rules: [origin-available]
  subjects: [console]
  reason: Deployment_InsufficientReplicas
  while: origin-is-unavailable and origin-stable and origin-new and not origin-since-late-july
  ticket: https://issues.redhat.com/browse/OCPBUGS-67134
- id: origin-csi-snapshot-controller-tainted
  rules: [origin-available]
  subjects: [csi-snapshot-controller]
  message: Waiting for Deployment
  while: origin-is-unavailable and origin-in-taint-test and origin-since-more-two-node-rows
  ticket: https://issues.redhat.com/browse/OCPBUGS-105606
- id: origin-etcd-tainted
  rules: [origin-available]
  subjects: [etcd]
  reason: (tnf-|TNF).*_JobRunning
  while: origin-is-unavailable and origin-in-taint-test and origin-since-more-two-node-rows
  ticket: https://issues.redhat.com/browse/OCPBUGS-105606
- id: origin-packageserver-tainted
  rules: [origin-available]
  subjects: [operator-lifecycle-manager-packageserver]
  reason: ClusterServiceVersionNotSucceeded
  while: origin-is-unavailable and origin-in-taint-test and origin-since-more-two-node-rows
  ticket: https://issues.redhat.com/browse/OCPBUGS-105606
- id: origin-cloud-controller-manager-degraded-stable
  rules: [origin-degraded]
  subjects: [cloud-controller-manager]
  reason: SyncingFailed
  while: origin-is-degraded and origin-stable and not origin-since-5.1
  ticket: https://issues.redhat.com/browse/OCPBUGS-42837
- id: origin-kube-apiserver-degraded-stable
  rules: [origin-degraded]
  subjects: [kube-apiserver]
  while: origin-is-degraded and origin-stable
  ticket: https://issues.redhat.com/browse/OCPBUGS-38661
- id: origin-kube-controller-manager-degraded-stable
  rules: [origin-degraded]
  subjects: [kube-controller-manager]
  while: origin-is-degraded and origin-stable
  ticket: https://issues.redhat.com/browse/OCPBUGS-38662
- id: origin-kube-scheduler-degraded-stable
  rules: [origin-degraded]
  subjects: [kube-scheduler]
  while: origin-is-degraded and origin-stable
  ticket: https://issues.redhat.com/browse/OCPBUGS-38663
- id: origin-old-dns-degraded-stable
  rules: [origin-degraded]
  subjects: [dns]
  reason: DNSDegraded
  while: origin-is-degraded and origin-stable and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-38750
- id: origin-old-authentication-degraded-stable
  rules: [origin-degraded]
  subjects: [authentication]
  while: origin-is-degraded and origin-stable and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-38675
- id: origin-old-cloud-credential-degraded-stable
  rules: [origin-degraded]
  subjects: [cloud-credential]
  while: origin-is-degraded and origin-stable and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-42872
- id: origin-old-cluster-autoscaler-degraded-stable
  rules: [origin-degraded]
  subjects: [cluster-autoscaler]
  while: origin-is-degraded and origin-stable and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-42875
- id: origin-old-console-degraded-stable
  rules: [origin-degraded]
  subjects: [console]
  while: origin-is-degraded and origin-stable and not origin-since-late-july
  ticket: https://issues.redhat.com/browse/OCPBUGS-38676
- id: origin-old-etcd-degraded-stable
  rules: [origin-degraded]
  subjects: [etcd]
  while: origin-is-degraded and origin-stable and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-38659
- id: origin-old-ingress-degraded-stable
  rules: [origin-degraded]
  subjects: [ingress]
  while: origin-is-degraded and origin-stable and not origin-since-ingress-fixed
  ticket: https://issues.redhat.com/browse/OCPBUGS-45921
- id: origin-old-machine-config-degraded-stable
  rules: [origin-degraded]
  subjects: [machine-config]
  while: origin-is-degraded and origin-stable and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/MCO-1447
- id: origin-old-network-degraded-stable
  rules: [origin-degraded]
  subjects: [network]
  while: origin-is-degraded and origin-stable and not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-38684
- id: origin-old-dns-unavailable-stable
  rules: [origin-available]
  subjects: [dns]
  message: DNS "default" is unavailable\.
  while: origin-is-unavailable and origin-stable and fact.topology=SingleReplica
- id: origin-old-dns-degraded-stable-2
  rules: [origin-degraded]
  subjects: [dns]
  message: DNS default is degraded
  while: origin-is-degraded and origin-stable and fact.topology=SingleReplica
- id: origin-old-openshift-apiserver-unavailable-stable
  rules: [origin-available]
  subjects: [openshift-apiserver]
  message: 'connect: connection refused'
  while: origin-is-unavailable and origin-stable and fact.topology=SingleReplica
- id: origin-old-csi-snapshot-controller-unavailable-stable
  rules: [origin-available]
  subjects: [csi-snapshot-controller]
  message: Waiting for Deployment
  while: origin-is-unavailable and origin-stable and fact.topology=SingleReplica

# No Progressing in an upgrade. Each of the first three rows takes in the next, so those need no end.
- id: origin-brief-wait
  rules: [origin-progress]
  while: origin-since-late-july
  measure: monitor:wait=Now
  shorterThan: 3m
- id: origin-brief-wait-with-gaps
  rules: [origin-progress]
  while: origin-since-3m-wait
  measure: monitor:wait!=None
  shorterThan: 3m
- id: origin-old-brief-wait
  rules: [origin-progress]
  measure: monitor:wait!=None
  shorterThan: 2m
- id: origin-cloud-controller-manager-silent
  rules: [origin-progress]
  subjects: [cloud-controller-manager]
  while: not origin-since-5.1
  ticket: https://issues.redhat.com/browse/OCPBUGS-64852
- id: origin-operator-lifecycle-manager-silent
  rules: [origin-progress]
  subjects: [operator-lifecycle-manager]
  ticket: https://issues.redhat.com/browse/OCPBUGS-65583
- id: origin-openshift-samples-silent
  rules: [origin-progress]
  subjects: [openshift-samples]
  ticket: https://issues.redhat.com/browse/OCPBUGS-65647
- id: origin-baremetal-silent
  rules: [origin-progress]
  subjects: [baremetal]
  while: not origin-since-baremetal-progresses
  ticket: https://issues.redhat.com/browse/OCPBUGS-66101
- id: origin-old-cluster-autoscaler-silent
  rules: [origin-progress]
  subjects: [cluster-autoscaler]
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-65578
- id: origin-old-cloud-credential-silent
  rules: [origin-progress]
  subjects: [cloud-credential]
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-65580
- id: origin-old-marketplace-silent
  rules: [origin-progress]
  subjects: [marketplace]
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-65581
- id: origin-old-insights-silent
  rules: [origin-progress]
  subjects: [insights]
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-65582
- id: origin-old-olm-silent
  rules: [origin-progress]
  subjects: [olm]
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-65623
- id: origin-old-kube-scheduler-silent
  rules: [origin-progress]
  subjects: [kube-scheduler]
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-65941

# Progressing after machine-config has begun.
- id: origin-ingress-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [ingress]
  reason: Reconciling
  ticket: https://issues.redhat.com/browse/OCPBUGS-62627
- id: origin-kube-storage-version-migrator-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [kube-storage-version-migrator]
  reason: KubeStorageVersionMigrator_Deploying
  ticket: https://issues.redhat.com/browse/OCPBUGS-62629
- id: origin-network-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [network]
  reason: Deploying|MachineConfig
  ticket: https://issues.redhat.com/browse/OCPBUGS-85677
- id: origin-openshift-controller-manager-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [openshift-controller-manager]
  reason: .*_DesiredStateNotYetAchieved
  ticket: https://issues.redhat.com/browse/OCPBUGS-63116
- id: origin-service-ca-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [service-ca]
  reason: _ManagedDeploymentsAvailable
  ticket: https://issues.redhat.com/browse/OCPBUGS-62633
- id: origin-authentication-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [authentication]
  reason: APIServerDeployment_(NewGeneration|PodsUpdating)
  while: origin-two-node and origin-since-two-node-rows
- id: origin-etcd-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [etcd]
  reason: NodeInstaller|EtcdMembers_MembersNotStarted|tnf-.*_JobRunning
  while: origin-two-node and origin-since-two-node-rows
- id: origin-etcd-fencing-job-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [etcd]
  reason: TNF.*_JobRunning
  while: origin-two-node and origin-since-more-two-node-rows
  ticket: https://issues.redhat.com/browse/OCPBUGS-105466
- id: origin-openshift-apiserver-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [openshift-apiserver]
  reason: OperatorConfig_NewGeneration
  while: origin-two-node and origin-since-two-node-rows
- id: origin-baremetal-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [baremetal]
  reason: SyncingResources
  while: origin-since-baremetal-progresses
  ticket: https://issues.redhat.com/browse/OCPBUGS-105461
- id: origin-image-registry-node-ca-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [image-registry]
  reason: 'NodeCADaemonProgressing(::.*)?'
  while: origin-two-node and origin-began-in-node-update and origin-since-5.1
  ticket: https://issues.redhat.com/browse/OCPBUGS-109671
- id: origin-old-console-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [console]
  reason: SyncLoopRefresh_InProgress
  while: not origin-since-late-july
  ticket: https://issues.redhat.com/browse/OCPBUGS-64688
- id: origin-old-csi-snapshot-controller-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [csi-snapshot-controller]
  reason: CSISnapshotController_Deploying
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-62624
- id: origin-old-dns-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [dns]
  reason: DNSReportsProgressingIsTrue
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-62623
- id: origin-old-image-registry-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [image-registry]
  reason: NodeCADaemonUnavailable::Ready|DeploymentNotCompleted
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-62626
- id: origin-old-node-tuning-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [node-tuning]
  reason: Reconciling|ProfileProgressing
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-62632
- id: origin-old-storage-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [storage]
  reason: .*_Deploying
  while: not origin-since-cleanup
  ticket: https://issues.redhat.com/browse/OCPBUGS-62634
- id: origin-old-olm-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [olm]
  reason: .*ControllerManager_Deploying
  while: not origin-since-olm-fixed or fact.topology=SingleReplica
  ticket: https://issues.redhat.com/browse/OCPBUGS-62635
- id: origin-old-packageserver-follows-nodes
  rules: [origin-quiet-during-mco]
  subjects: [operator-lifecycle-manager-packageserver]
  reason: ''
  while: not origin-since-olm-fixed or fact.topology=SingleReplica
  ticket: https://issues.redhat.com/browse/OCPBUGS-63672
