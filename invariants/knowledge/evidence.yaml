# How holdfast reads evidence other than the conditions themselves. This is not a rule file.

# The CVO's alerts. Each shows a state of the object in its label `name`, where `version` is
# ClusterVersion. `firesAfter` is how long the state lasts before the alert fires.
alerts:
  ClusterOperatorDown:
    firesAfter: 10m
    shows: {ClusterOperator: {type: Available, status: 'False'}, ClusterVersion: {type: Available, status: 'False'}}
  ClusterOperatorDegraded:
    firesAfter: 30m
    shows: {ClusterOperator: {type: Degraded, status: 'True'}, ClusterVersion: {type: Failing, status: 'True'}}
  ClusterNotUpgradeable:
    firesAfter: 60m
    shows: {ClusterVersion: {type: Upgradeable, status: 'False'}}
# How long an alert can outlast its state: one scrape, one evaluation and some slack.
alertsLagUpTo: 2m

# Conditions that CI's monitor can miss, so that the lack of a record proves nothing. It records a
# change of status, and older ones do not record a condition that appears or disappears.
notMonitored:
  ClusterVersion: [Upgradeable]

# An interval file with this many items about things other than operators is a whole run, whatever its
# name. Real runs have over 10,000.
itemsOfWholeRun: 200

# Namespaces with this prefix hold the pods of CI's tests: tens of thousands, and none an operator's.
testNamespacePrefix: e2e-

# Insights names an archive for the end of its gathering, which takes up to this long.
insightsGatheringTakesUpTo: 90s

# An operator gives up a write of its status after this long.
statusWriteTakesUpTo: 1m

# What shows that a cluster is OpenShift or has OLM: a part of a path in a dump or a CI job, and a part
# of an object's API group, its namespace, or the key of one of its labels or annotations.
openShiftPaths: '\.openshift\.io|operators\.coreos\.com|namespaces/openshift[-/]|gather-extra/|config/clusteroperator/|(^|/)(prowjob\.json|podinfo\.json|build-log\.txt)'
openShiftNames: '(^|\.)openshift\.io(/|$)|^operators\.coreos\.com|^openshift(-|$)|^olm\.'

origin:
  # The JUnit suite of a monitor run that includes an upgrade.
  upgradeSuite: openshift-tests-upgrade
  # How long before its monitor a suite may have started.
  suiteStartsUpTo: 20m
  # origin gives this text as the reason for an exception only on a single-node cluster.
  singleNodeExcuse: single replica control plane
  # Substrings of test names, each with the rules that fail if the test fails (not flakes) and the inputs
  # lack the recording of its monitor run. The subject is the operator in the name, or else ClusterVersion.
  tests:
    should not change condition/Available: [co-available, origin-available]
    should not change condition/Degraded: [co-not-degraded, origin-degraded]
    should stay Progressing=False while MCO is Progressing=True: [co-quiet-during-mco, origin-quiet-during-mco]
    must go Progressing=True during an upgrade test: [co-progress-on-upgrade, origin-progress]
    must complete version change within limited time: [co-version-deadline, origin-version-change]
    cluster version should not report Failing=Unknown: [origin-failing-unknown]
    Cluster completes upgrade: [cvo-upgrade-completes]
  # Substrings of the names of tests whose failure means that the cluster was unhealthy. If no input
  # shows that, the check cannot tell. `operator conditions` is a test of CI's gather-extra step.
  healthTests:
  - should not change condition/Available
  - should not change condition/Degraded
  - ClusterOperators are available and not degraded after upgrade
  - start all core operators
  - Machine config pools complete upgrade
  - Cluster version operator acknowledges upgrade
  - "operator conditions "

# Words in a path that show which of two undated tables was captured first.
fileOrder:
  earlier: [before, pre, preupgrade, old, start, initial]
  later: [after, post, postupgrade, new, end, final]
