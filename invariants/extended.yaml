# The built-in set `extended`: rules that are stricter than most pipelines want, or of use mainly to
# the authors of operators and of OLM. Add it to the usual rules with `--rules default --rules extended`.
version: 1
windows:
  csv-given-up: {from: phase.reason=InstallComponentFailedNoRetry, until: phase.reason=DetectedClusterChange}
invariants:

- id: co-reports-status
  title: Operators report Available, Degraded and, once available, their version
  basedOn: The ClusterOperator API
  why: The CVO cannot finish an upgrade while one of these is missing or Unknown.
  for: {kind: ClusterOperator}
  finding: incomplete status
  always: (Available=True or Available=False) and (Degraded=True or Degraded=False) and not (Available=True and version=Absent)
  while: capture

- id: alert-not-upgradeable
  title: The alert ClusterNotUpgradeable would not fire
  basedOn: The cluster-version-operator's alerts
  why: It fires when ClusterVersion has been Upgradeable=False for 60 minutes.
  severity: warning
  for: {kind: ClusterVersion}
  never: Upgradeable=False
  longerThan: 60m

- id: csv-noretry-terminal
  title: A CSV leaves InstallComponentFailedNoRetry only on a change in the cluster
  basedOn: operator-lifecycle-manager pull request 3878
  why: Any other way out starts the loop that this reason is there to end.
  for: {kind: ClusterServiceVersion}
  finding: retrying after it gave up
  always: phase.reason=InstallComponentFailedNoRetry
  while: csv-given-up

- id: csv-install-timeout
  title: A CSV's install times out after 5 minutes
  basedOn: OLM's state machine
  why: OLM fails it on its next sync after that, for which one more minute is allowed.
  for: {kind: ClusterServiceVersion}
  never: phase=Installing
  longerThan: 6m

- id: csv-packageserver-mirror
  title: packageserver's ClusterOperator follows its CSV within a minute
  basedOn: OLM's status reporter
  why: The CVO sees only the ClusterOperator.
  for: {kind: ClusterOperator, names: [operator-lifecycle-manager-packageserver]}
  never: >-
    (clusterserviceversion/openshift-operator-lifecycle-manager/packageserver phase=Failed and Available=True) or
    (clusterserviceversion/openshift-operator-lifecycle-manager/packageserver phase=Succeeded and (Available=False or Progressing=True))
  longerThan: 1m
