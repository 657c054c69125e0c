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

- name: A failed upgrade excuses all of T1 from 4.21
  timeline: [1m..90m upgrade 4.20.0 to 4.21.0 failed, 10m dns Available=False, 100m end]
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

- name: From 4.21 a single node skips T1 to T3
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
    origin-progress: {dns: pass, console: fail, storage: excepted, baremetal: excepted, ingress: excepted,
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
