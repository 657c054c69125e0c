# Each rule of the set `origin` on both sides of each bound. `excepted` is origin's flake.
version: 1
rules: [origin]
date: 2026-09-01
tests:

- name: T1 in an upgrade
  timeline: |
    1m..90m upgrade 4.22.0 to 5.0.0
    10m..10m1s dns Available=False
    10m..19m59s ingress Available=False IngressUnavailable
    10m..20m openshift-apiserver Available=False APIServices_Error
    89m..91m kube-storage-version-migrator Available=False KubeStorageVersionMigrator_Deploying
    10m..11m authentication Available=False APIServices_Error::WellKnown_NotReady
    10m..11m storage Available=Unknown
    10m..95m kube-apiserver Degraded=True
    10m..11m etcd Degraded=True
    10m..11m widget Degraded=True
    100m end
  expect:
    origin-available: {dns: fail, ingress: excepted, openshift-apiserver: fail, kube-storage-version-migrator: fail,
      authentication: fail, storage: fail, olm: pass}
    origin-degraded: {kube-apiserver: excepted, etcd: fail, dns: pass, widget: none}

- name: T1 judges the first reason of a span, and each later edge
  timeline: |
    1m..90m upgrade 4.22.0 to 5.0.0
    10m..11m ingress Available=False IngressUnavailable
    11m..12m ingress Available=False Other
    10m..11m openshift-apiserver Available=False APIServices_Error
    11m..12m openshift-apiserver Available=Unknown APIServices_Error
  expect:
    origin-available: {ingress: excepted, openshift-apiserver: fail}

- name: T1 with no upgrade
  facts: {release: '5.0'}
  timeline: |
    10m..11m storage Available=Unknown
    10m..50m ingress Available=False IngressUnavailable
    10m..11m console Available=False Deployment_InsufficientReplicas
    10m..11m dns Degraded=True DNSDegraded
    60m end
  expect:
    origin-available: {storage: excepted, ingress: excepted, console: fail}
    origin-degraded: {dns: fail}
    origin-progress: {dns: none}
    origin-quiet-during-mco: {dns: none}
    origin-version-change: {dns: pass}

- name: T1 with no upgrade, in 5.0 before 29 July
  facts: {release: '5.0'}
  date: 2026-07-28
  timeline: &interim [10m..50m ingress Available=False IngressUnavailable, 10m..11m console Available=False Deployment_InsufficientReplicas]
  expect:
    origin-available: {ingress: fail, console: excepted}

- name: T1 with no upgrade, in 4.22
  facts: {release: '4.22'}
  timeline: *interim
  expect:
    origin-available: {ingress: fail, console: excepted}

- name: A failed upgrade excuses all of T1 in 4.22
  timeline: [1m..90m upgrade 4.21.0 to 4.22.0 failed, 10m dns Available=False, 100m end]
  expect:
    origin-available: {dns: excepted}

- name: In 4.20 it does not, and only T1 exists
  timeline: [1m..90m upgrade 4.19.0 to 4.20.0 failed, 10m dns Available=False, 10m insights Degraded=True, 10m etcd Degraded=True, 100m end]
  expect:
    origin-available: {dns: fail, olm: none, cluster-autoscaler: pass}
    origin-degraded: {insights: fail, etcd: excepted}
    origin-progress: {dns: none}
    origin-quiet-during-mco: {dns: none}
    origin-version-change: {dns: none}
    origin-failing-unknown: {version: none}

- name: 4.18 excuses any Degraded, and on a single node whatever is short
  facts: {topology: SingleReplica}
  timeline: |
    1m..90m upgrade 4.17.0 to 4.18.0
    10m insights Degraded=True
    10m..19m59s dns Available=False
    10m..20m storage Available=False
    100m end
  expect:
    origin-available: {dns: excepted, storage: fail}
    origin-degraded: {insights: excepted}

- name: In 5.0 a single node skips T1 to T3
  facts: {topology: SingleReplica}
  timeline: [1m..90m upgrade 4.22.0 to 5.0.0, 60m..85m MCO Progressing=True, 10m dns Available=False, 100m end]
  expect:
    origin-available: {dns: skipped}
    origin-degraded: {dns: skipped}
    origin-progress: {dns: skipped}
    origin-quiet-during-mco: {dns: skipped, etcd: skipped}
    origin-version-change: {dns: pass}

- name: T2 sums the CVO's waits
  timeline: &waits |
    1m..90m upgrade 4.22.0 to 5.0.0
    10m CVO Progressing=True 'waiting on baremetal, console, dns, ingress, network, storage'
    11m CVO Progressing=True 'waiting on baremetal, console, dns, storage'
    12m59s CVO Progressing=True 'waiting on baremetal, console, dns'
    13m CVO Progressing=True 'waiting on ingress'
    14m CVO Progressing=True 'waiting up to 40 minutes on network'
    30m CVO Progressing=True 'waiting on insights'
    10m..13m dns Progressing=True
    100m end
  expect:
    origin-progress: {dns: pass, console: fail, storage: excepted, baremetal: fail, ingress: excepted,
      network: excepted, insights: excepted, etcd: excepted}

- name: T2 counted the gaps too, before 29 July
  date: 2026-07-28
  timeline: *waits
  expect:
    origin-progress: {console: fail, storage: excepted, ingress: fail}

- name: T2 skips a patch upgrade
  timeline: [1m..90m upgrade 4.22.0 to 4.22.1, 100m end]
  expect:
    origin-progress: {dns: skipped}

- name: T3 runs from machine-config's start to the upgrade's end
  timeline: |
    1m..90m upgrade 4.22.0 to 5.0.0
    60m..85m MCO Progressing=True
    59m59s..70m dns Progressing=True
    60m..61m console Progressing=True
    89m..91m storage Progressing=True
    90m1s..91m etcd Progressing=True
    70m..71m insights Progressing=Unknown
    70m..88m network Progressing=True Deploying
    70m..71m operator-lifecycle-manager-packageserver Progressing=True
    100m end
  expect:
    origin-quiet-during-mco: {dns: pass, console: fail, storage: fail, etcd: pass, insights: fail, network: excepted,
      operator-lifecycle-manager-packageserver: fail, machine-config: none}

- name: 4.21 has the old rows of T3 as well
  timeline: [1m..90m upgrade 4.20.0 to 4.21.0, 60m..85m MCO Progressing=True, 70m..71m operator-lifecycle-manager-packageserver Progressing=True]
  expect:
    origin-quiet-during-mco: {operator-lifecycle-manager-packageserver: excepted}

- name: If machine-config never starts, T3 passes the silent and skips the rest
  timeline: [1m..90m upgrade 4.22.0 to 5.0.0 failed, 10m..11m dns Progressing=True, 10m console version=5.0.0, 100m end]
  expect:
    origin-quiet-during-mco: {dns: skipped, console: skipped, etcd: pass}

- name: Two upgrades skip T2 and T3, and the time between them is inside
  timeline: |
    1m..40m upgrade 4.21.0 to 4.22.0
    50m..90m upgrade 4.22.0 to 5.0.0
    30m..35m MCO Progressing=True
    31m..32m dns Progressing=True
    42m..43m ingress Available=False IngressUnavailable
    100m end
  expect:
    origin-progress: {dns: skipped}
    origin-quiet-during-mco: {dns: skipped, etcd: pass}
    origin-available: {ingress: excepted}

- name: T4 fails whom the CVO calls slow
  timeline: |
    1m..190m upgrade 4.22.0 to 5.0.0
    10m..20m CVO Failing=True ClusterOperatorDegraded 'waiting on storage over 30 minutes'
    150m..160m CVO Failing=Unknown SlowClusterOperator 'waiting on dns, network over 30 minutes and machine-config over 90 minutes which is longer than expected'
  expect:
    origin-version-change: {dns: fail, network: fail, machine-config: fail, storage: pass}
    origin-failing-unknown: {version: pass}

- name: T4 fails a message that it cannot read
  timeline: [1m..90m upgrade 4.22.0 to 5.0.0, 50m..60m CVO Failing=Unknown SlowClusterOperator 'something is slow']
  expect:
    origin-version-change: {dns: pass}
    origin-failing-unknown: {version: fail}

# Each change to the lists, on its eve and on its first day. A later run of the release before is as on the eve.

- name: The wait may be 3 minutes and not 2, on the eve
  facts: {release: '4.21'}
  date: 2025-12-11
  timeline: &wait |
    1m..90m upgrade
    10m CVO Progressing=True 'waiting on console, dns, etcd, storage'
    11m CVO Progressing=True 'waiting on console, dns, storage'
    11m59s CVO Progressing=True 'waiting on console, dns'
    12m CVO Progressing=True 'waiting on console'
    12m59s CVO Progressing=True 'waiting on etcd'
    13m CVO Progressing=True 'Working'
    100m end
  expect:
    origin-progress: {storage: excepted, dns: fail, console: fail, etcd: fail}

- name: The wait may be 3 minutes and not 2, on the day
  facts: {release: '4.21'}
  date: 2025-12-12
  timeline: *wait
  expect:
    origin-progress: {storage: excepted, dns: excepted, console: excepted, etcd: fail}

- name: A failed upgrade is excused, on the eve
  facts: {release: '4.22'}
  date: 2026-02-05
  timeline: &failed |
    1m..90m upgrade failed
    10m..11m dns Available=False
    100m end
  expect: &before-failed
    origin-available: {dns: fail}

- name: A failed upgrade is excused, on the day
  facts: {release: '4.22'}
  date: 2026-02-06
  timeline: *failed
  expect:
    origin-available: {dns: excepted}

- name: A failed upgrade is excused, but not in 4.21
  facts: {release: '4.21'}
  date: 2026-10-01
  timeline: *failed
  expect: *before-failed

- name: A single node may be down for long in an upgrade, on the eve
  facts: {release: '4.22', topology: SingleReplica}
  date: 2026-02-05
  timeline: &long |
    1m..90m upgrade
    10m..19m59s dns Degraded=True
    10m..20m storage Degraded=True
    100m end
  expect: &before-long
    origin-degraded: {dns: excepted, storage: fail}

- name: A single node may be down for long in an upgrade, on the day
  facts: {release: '4.22', topology: SingleReplica}
  date: 2026-02-06
  timeline: *long
  expect:
    origin-degraded: {dns: excepted, storage: excepted}

- name: A single node may be down for long in an upgrade, but not in 4.21
  facts: {release: '4.21', topology: SingleReplica}
  date: 2026-10-01
  timeline: *long
  expect: *before-long

- name: Most old rows go, on the eve
  facts: {release: '5.0'}
  date: 2026-04-28
  timeline: &cleanup |
    1m..90m upgrade
    60m..85m MCO Progressing=True
    10m..40m etcd Degraded=True
    10m..40m console Degraded=True
    10m..11m machine-api Degraded=True SyncingFailed
    10m..11m cloud-credential Degraded=True CredentialsFailing
    10m..11m monitoring Available=False PlatformTasksFailed
    10m..11m control-plane-machine-set Available=False UnavailableReplicas
    70m..71m dns Progressing=True DNSReportsProgressingIsTrue
    10m CVO Progressing=True 'waiting on marketplace'
    20m CVO Progressing=True 'Working'
    100m end
  expect: &before-cleanup
    origin-degraded: {etcd: excepted, console: excepted, machine-api: excepted, cloud-credential: excepted}
    origin-available: {monitoring: excepted, control-plane-machine-set: fail}
    origin-quiet-during-mco: {dns: excepted}
    origin-progress: {marketplace: excepted}

- name: Most old rows go, on the day
  facts: {release: '5.0'}
  date: 2026-04-29
  timeline: *cleanup
  expect:
    origin-degraded: {etcd: fail, console: excepted, machine-api: fail, cloud-credential: fail}
    origin-available: {monitoring: fail, control-plane-machine-set: fail}
    origin-quiet-during-mco: {dns: fail}
    origin-progress: {marketplace: fail}

- name: Most old rows go, but not in 4.22
  facts: {release: '4.22'}
  date: 2026-10-01
  timeline: *cleanup
  expect: *before-cleanup

- name: Most old rows go, with no upgrade, on the eve
  facts: {release: '5.0'}
  date: 2026-04-28
  timeline: &stable |
    10m..40m network Degraded=True
    10m..40m ingress Degraded=True
    100m end
  expect: &before-stable
    origin-degraded: {network: excepted, ingress: excepted}

- name: Most old rows go, with no upgrade, on the day
  facts: {release: '5.0'}
  date: 2026-04-29
  timeline: *stable
  expect:
    origin-degraded: {network: fail, ingress: excepted}

- name: Most old rows go, with no upgrade, but not in 4.22
  facts: {release: '4.22'}
  date: 2026-10-01
  timeline: *stable
  expect: *before-stable

- name: OLM's rows go, on the eve
  facts: {release: '5.0'}
  date: 2026-05-11
  timeline: &olm |
    1m..90m upgrade
    60m..85m MCO Progressing=True
    10m..11m olm Available=False OneControllerManager_Deploying::OtherControllerManager_Deploying
    70m..71m olm Progressing=True OneControllerManager_Deploying
    70m..71m operator-lifecycle-manager-packageserver Progressing=True
    100m end
  expect: &before-olm
    origin-available: {olm: excepted}
    origin-quiet-during-mco: {olm: excepted, operator-lifecycle-manager-packageserver: excepted}

- name: OLM's rows go, on the day
  facts: {release: '5.0'}
  date: 2026-05-12
  timeline: *olm
  expect:
    origin-available: {olm: fail}
    origin-quiet-during-mco: {olm: fail, operator-lifecycle-manager-packageserver: fail}

- name: OLM's rows go, but not in 4.22
  facts: {release: '4.22'}
  date: 2026-10-01
  timeline: *olm
  expect: *before-olm

- name: Two nodes get their rows, on the eve
  facts: {release: '5.0', topology: DualReplica}
  date: 2026-05-14
  timeline: &two |
    1m..90m upgrade
    60m..85m MCO Progressing=True
    10m..40m etcd Available=False tnf-setup-job_JobRunning
    10m..11m openshift-samples Available=False SampleUpsertsPending
    70m..71m etcd Progressing=True NodeInstaller
    100m end
  expect: &before-two
    origin-available: {etcd: fail, openshift-samples: fail}
    origin-quiet-during-mco: {etcd: fail}

- name: Two nodes get their rows, on the day
  facts: {release: '5.0', topology: DualReplica}
  date: 2026-05-15
  timeline: *two
  expect:
    origin-available: {etcd: excepted, openshift-samples: excepted}
    origin-quiet-during-mco: {etcd: excepted}

- name: Two nodes get their rows, but not in 4.22
  facts: {release: '4.22', topology: DualReplica}
  date: 2026-10-01
  timeline: *two
  expect: *before-two

- name: A single node is skipped, on the eve
  facts: {release: '5.0', topology: SingleReplica}
  date: 2026-05-20
  timeline: &single |
    1m..90m upgrade
    60m..85m MCO Progressing=True
    10m..11m dns Available=False
    70m..71m etcd Progressing=True
    70m..71m operator-lifecycle-manager-packageserver Progressing=True
    100m end
  expect: &before-single
    origin-available: {dns: excepted}
    origin-progress: {etcd: pass}
    origin-quiet-during-mco: {etcd: fail, operator-lifecycle-manager-packageserver: excepted}

- name: A single node is skipped, on the day
  facts: {release: '5.0', topology: SingleReplica}
  date: 2026-05-21
  timeline: *single
  expect:
    origin-available: {dns: skipped}
    origin-progress: {etcd: skipped}
    origin-quiet-during-mco: {etcd: skipped, operator-lifecycle-manager-packageserver: skipped}

- name: A single node is skipped, but not in 4.22
  facts: {release: '4.22', topology: SingleReplica}
  date: 2026-10-01
  timeline: *single
  expect: *before-single

- name: One registry replica is excused on s390x, on the eve
  facts: {release: '5.0', architecture: s390x, registryReplicas: '1'}
  date: 2026-05-27
  timeline: &registry |
    1m..90m upgrade
    10m..40m image-registry Available=False
    100m end
  expect: &before-registry
    origin-available: {image-registry: fail}

- name: One registry replica is excused on s390x, on the day
  facts: {release: '5.0', architecture: s390x, registryReplicas: '1'}
  date: 2026-05-28
  timeline: *registry
  expect:
    origin-available: {image-registry: excepted}

- name: One registry replica is excused on s390x, but not in 4.22
  facts: {release: '4.22', architecture: s390x, registryReplicas: '1'}
  date: 2026-10-01
  timeline: *registry
  expect: *before-registry

- name: One registry replica on ppc64le in 4.22
  facts: {release: '4.22', architecture: ppc64le, registryReplicas: '1'}
  date: 2026-06-01
  timeline: *registry
  expect:
    origin-available: {image-registry: fail}

- name: One registry replica on ppc64le in 5.0
  facts: {release: '5.0', architecture: ppc64le, registryReplicas: '1'}
  date: 2026-06-01
  timeline: *registry
  expect:
    origin-available: {image-registry: excepted}

- name: ingress's Degraded row goes, on the eve
  facts: {release: '5.0'}
  date: 2026-06-29
  timeline: &ingress |
    10m..40m ingress Degraded=True
    100m end
  expect: &before-ingress
    origin-degraded: {ingress: excepted}

- name: ingress's Degraded row goes, on the day
  facts: {release: '5.0'}
  date: 2026-06-30
  timeline: *ingress
  expect:
    origin-degraded: {ingress: fail}

- name: ingress's Degraded row goes, but not in 4.22
  facts: {release: '4.22'}
  date: 2026-10-01
  timeline: *ingress
  expect: *before-ingress

- name: console's rows go, on the eve
  facts: {release: '5.0'}
  date: 2026-07-28
  timeline: &console |
    1m..90m upgrade
    60m..85m MCO Progressing=True
    10m..40m console Degraded=True
    70m..71m console Progressing=True SyncLoopRefresh_InProgress
    100m end
  expect: &before-console
    origin-degraded: {console: excepted}
    origin-quiet-during-mco: {console: excepted}

- name: console's rows go, on the day
  facts: {release: '5.0'}
  date: 2026-07-29
  timeline: *console
  expect:
    origin-degraded: {console: fail}
    origin-quiet-during-mco: {console: fail}

- name: console's rows go, but not in 4.22
  facts: {release: '4.22'}
  date: 2026-10-01
  timeline: *console
  expect: *before-console

- name: etcd's fencing jobs have new names, on the eve
  facts: {release: '5.0', topology: DualReplica}
  date: 2026-08-11
  timeline: &fencing |
    1m..90m upgrade
    60m..85m MCO Progressing=True
    10m..40m etcd Available=False TNFSetupJob_JobRunning
    70m..71m etcd Progressing=True TNFSetupJob_JobRunning
    100m end
  expect: &before-fencing
    origin-available: {etcd: fail}
    origin-quiet-during-mco: {etcd: fail}

- name: etcd's fencing jobs have new names, on the day
  facts: {release: '5.0', topology: DualReplica}
  date: 2026-08-12
  timeline: *fencing
  expect:
    origin-available: {etcd: excepted}
    origin-quiet-during-mco: {etcd: excepted}

- name: etcd's fencing jobs have new names, but not in 4.22
  facts: {release: '4.22', topology: DualReplica}
  date: 2026-10-01
  timeline: *fencing
  expect: *before-fencing

- name: A taint test excuses three operators, on the eve
  facts: {release: '5.0', topology: DualReplica, taintTest: overlaps}
  date: 2026-08-11
  timeline: &taint |
    10m..11m csi-snapshot-controller Available=False Deploying 'Waiting for Deployment'
    10m..11m etcd Available=False TNFSetupJob_JobRunning
    10m..11m operator-lifecycle-manager-packageserver Available=False ClusterServiceVersionNotSucceeded
    100m end
  expect: &before-taint
    origin-available: {csi-snapshot-controller: fail, etcd: fail, operator-lifecycle-manager-packageserver: fail}

- name: A taint test excuses three operators, on the day
  facts: {release: '5.0', topology: DualReplica, taintTest: overlaps}
  date: 2026-08-12
  timeline: *taint
  expect:
    origin-available: {csi-snapshot-controller: excepted, etcd: excepted, operator-lifecycle-manager-packageserver: excepted}

- name: A taint test excuses three operators, but not in 4.22
  facts: {release: '4.22', topology: DualReplica, taintTest: overlaps}
  date: 2026-10-01
  timeline: *taint
  expect: *before-taint

- name: A taint test is not taken for granted
  facts: {release: '5.0', topology: DualReplica}
  date: 2026-08-12
  timeline: *taint
  expect: *before-taint

- name: A taint test excuses nothing with an arbiter
  facts: {release: '5.0', topology: HighlyAvailableArbiter, taintTest: overlaps}
  date: 2026-08-12
  timeline: *taint
  expect: *before-taint

- name: baremetal may follow the nodes, on the eve
  facts: {release: '5.0'}
  date: 2026-08-13
  timeline: &baremetal |
    1m..90m upgrade
    60m..85m MCO Progressing=True
    70m..71m baremetal Progressing=True SyncingResources
    100m end
  expect: &before-baremetal
    origin-quiet-during-mco: {baremetal: fail}

- name: baremetal may follow the nodes, on the day
  facts: {release: '5.0'}
  date: 2026-08-14
  timeline: *baremetal
  expect:
    origin-quiet-during-mco: {baremetal: excepted}

- name: baremetal may follow the nodes, but not in 4.22
  facts: {release: '4.22'}
  date: 2026-10-01
  timeline: *baremetal
  expect: *before-baremetal

- name: baremetal may no longer be silent, on the eve
  facts: {release: '5.0'}
  date: 2026-08-13
  timeline: &silent |
    1m..90m upgrade
    10m CVO Progressing=True 'waiting on baremetal'
    20m CVO Progressing=True 'Working'
    100m end
  expect: &before-silent
    origin-progress: {baremetal: excepted}

- name: baremetal may no longer be silent, on the day
  facts: {release: '5.0'}
  date: 2026-08-14
  timeline: *silent
  expect:
    origin-progress: {baremetal: fail}

- name: baremetal may no longer be silent, but not in 4.22
  facts: {release: '4.22'}
  date: 2026-10-01
  timeline: *silent
  expect: *before-silent

- name: catalogd may be down for a short time, on the eve
  facts: {release: '5.0'}
  date: 2026-08-14
  timeline: &catalogd |
    1m..90m upgrade
    10m..19m59s olm Available=False CatalogdDeploymentCatalogdControllerManager_Deploying
    100m end
  expect:
    origin-available: {olm: fail}

- name: catalogd may be down for a short time, on the day
  facts: {release: '5.0'}
  date: 2026-08-15
  timeline: *catalogd
  expect:
    origin-available: {olm: excepted}

- name: catalogd may not be down for 10 minutes
  facts: {release: '5.0'}
  date: 2026-08-15
  timeline: [1m..90m upgrade, 10m..20m olm Available=False CatalogdDeploymentCatalogdControllerManager_Deploying]
  expect:
    origin-available: {olm: fail}

- name: authentication may lack a pod, on the eve
  facts: {release: '5.1'}
  date: 2026-08-19
  timeline: &pod |
    1m..90m upgrade
    10m..40m authentication Degraded=True APIServerDeployment_UnavailablePod
    100m end
  expect: &before-pod
    origin-degraded: {authentication: fail}

- name: authentication may lack a pod, on the day
  facts: {release: '5.1'}
  date: 2026-08-20
  timeline: *pod
  expect:
    origin-degraded: {authentication: excepted}

- name: authentication may lack a pod, but not in 5.0
  facts: {release: '5.0'}
  date: 2026-10-01
  timeline: *pod
  expect: *before-pod

- name: One registry replica is excused on more platforms, on the eve
  facts: {release: '5.1', platform: nutanix, registryReplicas: '1'}
  date: 2026-08-21
  timeline: &platforms |
    1m..90m upgrade
    10m..40m image-registry Available=False
    100m end
  expect: &before-platforms
    origin-available: {image-registry: fail}

- name: One registry replica is excused on more platforms, on the day
  facts: {release: '5.1', platform: nutanix, registryReplicas: '1'}
  date: 2026-08-22
  timeline: *platforms
  expect:
    origin-available: {image-registry: excepted}

- name: One registry replica is excused on more platforms, but not in 5.0
  facts: {release: '5.0', platform: nutanix, registryReplicas: '1'}
  date: 2026-10-01
  timeline: *platforms
  expect: *before-platforms

- name: One registry replica is not excused on AWS
  facts: {release: '5.1', platform: aws, registryReplicas: '1'}
  date: 2026-08-22
  timeline: *platforms
  expect: *before-platforms

- name: 5.0 keeps the rows that it branched off with
  facts: {release: '5.0', topology: DualReplica}
  date: 2026-10-01
  timeline: &branch |
    1m..90m upgrade
    60m..85m MCO Progressing=True
    10m..11m cloud-controller-manager Degraded=True SyncingFailed
    10m..11m image-registry Degraded=True ProgressDeadlineExceeded
    10m CVO Progressing=True 'waiting on cloud-controller-manager'
    20m CVO Progressing=True 'Working'
    65m..70m node/master-1 update=Reboot
    69m..72m image-registry Progressing=True NodeCADaemonProgressing::Ready
    100m end
  expect:
    origin-degraded: {cloud-controller-manager: excepted, image-registry: excepted}
    origin-progress: {cloud-controller-manager: excepted}
    origin-quiet-during-mco: {image-registry: fail}

- name: 5.1 loses three rows and gains one
  facts: {release: '5.1', topology: DualReplica}
  date: 2026-10-01
  timeline: *branch
  expect: &newest
    origin-degraded: {cloud-controller-manager: fail, image-registry: fail}
    origin-progress: {cloud-controller-manager: fail}
    origin-quiet-during-mco: {image-registry: excepted}

- name: A later release has the lists of 5.1
  facts: {release: '5.2', topology: DualReplica}
  date: 2027-03-01
  timeline: *branch
  expect: *newest

- name: node-ca is not excused outside a node's update
  facts: {release: '5.1', topology: DualReplica}
  date: 2026-10-01
  timeline: [1m..90m upgrade, 60m..85m MCO Progressing=True, 65m..70m node/master-1 update=Reboot, 72m..73m image-registry Progressing=True NodeCADaemonProgressing]
  expect:
    origin-quiet-during-mco: {image-registry: fail}

- name: Rows that go by release alone, in 4.20
  facts: {release: '4.20'}
  date: 2026-10-01
  timeline: &early |
    1m..90m upgrade
    10m..11m control-plane-machine-set Available=False UnavailableReplicas
    10m..11m olm Available=False OneControllerManager_Deploying
    10m..11m kube-controller-manager Degraded=True StaticPods_Error
    10m..11m image-registry Degraded=True Unavailable
    100m end
  expect:
    origin-available: {control-plane-machine-set: excepted}
    origin-degraded: {kube-controller-manager: fail, image-registry: fail}

- name: Rows that go by release alone, in 4.21
  facts: {release: '4.21'}
  date: 2026-10-01
  timeline: *early
  expect:
    origin-available: {control-plane-machine-set: fail, olm: excepted}
    origin-degraded: {kube-controller-manager: excepted, image-registry: fail}

- name: Rows that go by release alone, in 4.22
  facts: {release: '4.22'}
  date: 2026-10-01
  timeline: *early
  expect:
    origin-available: {control-plane-machine-set: fail, olm: excepted}
    origin-degraded: {kube-controller-manager: excepted, image-registry: excepted}
