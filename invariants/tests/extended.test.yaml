# Each rule of the set `extended` on both sides of each bound. Run with `holdfast rules test`.
version: 1
rules: [extended]
tests:

- name: An available operator reports its version and Degraded
  evidence: snapshot
  timeline: |
    0 dns version=4.21.0
    0 etcd version=4.21.0
    0 etcd Degraded=Absent
    0 console version=Absent
    0 storage version=Absent
    0 storage Available=False
  expect:
    co-reports-status: {dns: pass, etcd: fail, console: fail, storage: pass}

- name: Not upgradeable for an hour
  timeline: [1m..61m CVO Upgradeable=False, 70m end]
  expect:
    alert-not-upgradeable: {version: pass}

- name: Not upgradeable for longer, whatever the reasons
  timeline: [1m..30m CVO Upgradeable=False One, 30m..61m1s CVO Upgradeable=False Two, 70m end]
  expect:
    alert-not-upgradeable: {version: warn}

- name: The way out of NoRetry
  timeline: |
    0 clusterserviceversion/ns/woken phase=Failed InstallComponentFailedNoRetry
    1m clusterserviceversion/ns/woken phase=Pending DetectedClusterChange
    0 clusterserviceversion/ns/restless phase=Failed InstallComponentFailedNoRetry
    1m clusterserviceversion/ns/restless phase=Pending NeedsReinstall
  expect:
    csv-noretry-terminal: {woken: pass, restless: fail}

- name: Installing for 6 minutes
  timeline: |
    0 clusterserviceversion/ns/timely phase=Installing
    6m clusterserviceversion/ns/timely phase=Failed InstallCheckFailed
    0 clusterserviceversion/ns/endless phase=Installing
    6m1s end
  expect:
    csv-install-timeout: {timely: pass, endless: fail}

- name: packageserver's operator lags by a minute
  timeline: |
    0 clusterserviceversion/openshift-operator-lifecycle-manager/packageserver phase=Succeeded
    10m clusterserviceversion/openshift-operator-lifecycle-manager/packageserver phase=Failed
    20m clusterserviceversion/openshift-operator-lifecycle-manager/packageserver phase=Succeeded
    11m..21m operator-lifecycle-manager-packageserver Available=False
    30m end
  expect:
    csv-packageserver-mirror: {operator-lifecycle-manager-packageserver: pass}

- name: packageserver's operator lags by more
  timeline: |
    0 clusterserviceversion/openshift-operator-lifecycle-manager/packageserver phase=Succeeded
    10m clusterserviceversion/openshift-operator-lifecycle-manager/packageserver phase=Failed
    11m1s operator-lifecycle-manager-packageserver Available=False
    30m end
  expect:
    csv-packageserver-mirror: {operator-lifecycle-manager-packageserver: fail}
