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

# Conditions that CI's monitor can miss, so that its silence says nothing of them. It records a
# change of status, and older ones do not record a condition that appears or disappears.
notMonitored:
  ClusterVersion: [Upgradeable]

# An interval file with this many items on other things than operators is a whole run, whatever its
# name. Real runs have over 10,000.
itemsOfWholeRun: 200

origin:
  # The JUnit suite of a phase that upgrades.
  upgradeSuite: openshift-tests-upgrade
  # How long before its monitor a suite may have started.
  suiteStartsUpTo: 20m
  # origin excuses a fault in these words only on a single node.
  singleNodeExcuse: single replica control plane
  # Tests by a part of their names, and the rules that a hard failure of each fails when the inputs
  # lack the recording of its phase. The subject is the operator in the name, or else ClusterVersion.
  tests:
    should not change condition/Available: [co-available, origin-available]
    should not change condition/Degraded: [co-not-degraded, origin-degraded]
    should stay Progressing=False while MCO is Progressing=True: [co-quiet-during-mco, origin-quiet-during-mco]
    must go Progressing=True during an upgrade test: [co-progress-on-upgrade, origin-progress]
    must complete version change within limited time: [co-version-deadline, origin-version-change]
    cluster version should not report Failing=Unknown: [origin-failing-unknown]
    Cluster completes upgrade: [cvo-upgrade-completes]
  # Tests by a part of their names, whose hard failure says that the cluster was unhealthy. If no input
  # shows that, the check cannot tell. `operator conditions` is a test of CI's gather-extra step.
  healthTests:
  - should not change condition/Available
  - should not change condition/Degraded
  - ClusterOperators are available and not degraded after upgrade
  - start all core operators
  - Machine config pools complete upgrade
  - Cluster version operator acknowledges upgrade
  - "operator conditions "

# Words in a path that tell which of two undated tables was taken first.
fileOrder:
  earlier: [before, pre, preupgrade, old, start, initial]
  later: [after, post, postupgrade, new, end, final]

# What shows a failure in an object of a kind that is not judged.
failures:
  # Condition types, by how they end, that should not be False, and those that should not be True.
  whenFalse: [Available, Ready, Installed, Healthy, Established, Succeeded, Synced, Reconciled, Admitted, Accepted]
  whenTrue: [Failed, Failure, Failing, Error, Errors, Degraded, Unhealthy, Stalled, NotReady, Missing]
  # Values of a status's phase, state or health, and reasons of its conditions and containers.
  words: [Failed, Failure, Error, Degraded, NotReady, UpgradeFailed, TRANSIENT_FAILURE, ProgressDeadlineExceeded,
    CrashLoopBackOff, ImagePullBackOff, ErrImagePull, CreateContainerConfigError, Unschedulable, OOMKilled]
  # An object in one of these phases has done its work, whatever its conditions say.
  donePhases: [Succeeded, Completed]
