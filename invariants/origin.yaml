# The built-in set `origin`: the operator tests T1 to T4 of openshift/origin, with its names, its
# roster and its blind spots. docs/origin.md has the profiles, and how far each is known.
version: 1
include: [exceptions/origin.yaml]
remarks:
# No release is before 1 and no date before 2000, so these two are said only where the fact is missing.
- when: fact.release<1
  say: >-
    The inputs do not tell the release, so none of origin's profiles is chosen, and only what all of them excuse is
    excused. Give it as in --fact release=4.22
- when: fact.release>=4.21 and fact.date<2000-01-01
  say: >-
    The inputs do not tell the date, so only what origin has excused throughout this release is excused.
    Give it as in --fact date=2026-06-01
- when: fact.release=4.18 or fact.release=4.20
  surely: true
  say: "origin's profile for 4.18 and 4.20: its lists of November 2025, which agree with real runs"
- when: fact.release<4.18 or fact.release=4.19
  surely: true
  say: "origin's profile for 4.19, and before 4.18: a guess, from its lists of November 2025"
- when: fact.release=4.21
  surely: true
  say: "origin's profile for 4.21: its lists of December 2025. That none has changed on the release's branch is a guess"
- when: fact.release>4.21 and fact.release<5.0
  surely: true
  say: "origin's profile for 4.22, and any later 4.x: a guess, from its lists of December 2025 and its pull requests since"
- when: fact.release=5.0 and fact.date>=2000-01-01
  surely: true
  say: "origin's profile for 5.0: its lists on the day of the run"
- when: fact.release=5.1
  surely: true
  say: "origin's profile for 5.1: its lists of August 2026"
- when: fact.release>5.1
  surely: true
  say: "origin's profile for a release after 5.1: a guess, from the lists of 5.1, which are the newest that holdfast has"
- when: >-
    fact.release=5.0 and ((fact.date>=2026-04-27 and fact.date<=2026-07-01) or (fact.date>=2026-07-27 and fact.date<=2026-08-21))
  surely: true
  say: >-
    For 5.0 from 27 April to 1 July and from 27 July to 21 August 2026, the profile is a guess: origin changed its lists
    then, on days that are not known exactly
- when: fact.release>=5.0 and fact.release<=5.1 and fact.date>2026-08-21
  surely: true
  say: "For 5.0 and 5.1 after 21 August 2026, the profile is a guess: holdfast has origin's lists up to that day"
windows:
  origin-skips-single-node: fact.topology=SingleReplica and origin-since-single-node-skipped
  origin-after-mco-start: {from: MCO monitor:Progressing=True, until: not suite-upgrade}
invariants:

- id: origin-available
  title: Operators should not change condition/Available
  why: &t1 Every record of the condition counts, unless an exception excuses it. An operator with no record passes.
  basedOn: T1 of openshift/origin, legacycvomonitortests/operators.go
  suite: openshift-tests
  finding: not Available
  skipWhen: origin-skips-single-node
  never: monitor:Available!=True
  while: monitored
  cases:
  - onlyWhen: origin-new
    testName: '[Monitor:legacy-cvo-invariants][bz-{component}] {subject} should not change condition/Available'
    for: &roster
      roster: true
      names: [authentication, baremetal, cloud-controller-manager, cloud-credential, cluster-autoscaler, config-operator,
        console, control-plane-machine-set, csi-snapshot-controller, dns, etcd, image-registry, ingress, insights,
        kube-apiserver, kube-controller-manager, kube-scheduler, kube-storage-version-migrator, machine-api,
        machine-approver, machine-config, marketplace, monitoring, network, node-tuning, olm, openshift-apiserver,
        openshift-controller-manager, openshift-samples, operator-lifecycle-manager, operator-lifecycle-manager-catalog,
        operator-lifecycle-manager-packageserver, service-ca, storage]
  - onlyWhen: origin-old
    testName: '[bz-{component}] {subject} should not change condition/Available'
    for: &old-roster {<<: *roster, except: [olm, cluster-autoscaler]}
  - onlyWhen: origin-old
    testName: '[bz-Cloud Compute] {subject} should not change condition/Available'
    for: &autoscaler {roster: true, names: [cluster-autoscaler]}

- id: origin-degraded
  title: Operators should not change condition/Degraded
  why: *t1
  basedOn: T1 of openshift/origin, legacycvomonitortests/operators.go
  suite: openshift-tests
  finding: Degraded
  skipWhen: origin-skips-single-node
  never: monitor:Degraded!=False
  while: monitored
  cases:
  - onlyWhen: origin-new
    testName: '[Monitor:legacy-cvo-invariants][bz-{component}] {subject} should not change condition/Degraded'
    for: *roster
  - onlyWhen: origin-old
    testName: '[bz-{component}] {subject} should not change condition/Degraded'
    for: *old-roster
  - onlyWhen: origin-old
    testName: '[bz-Cloud Compute] {subject} should not change condition/Degraded'
    for: *autoscaler

- id: origin-progress
  title: Operators must go Progressing=True during an upgrade test
  why: An operator that the CVO waits on for 3 minutes or more has to say that it is working.
  basedOn: T2 of openshift/origin, legacycvomonitortests/operators.go
  suite: openshift-tests
  testName: '[Monitor:legacy-cvo-invariants][bz-{component}] {subject} must go Progressing=True during an upgrade test'
  finding: never Progressing
  for: *roster
  onlyWhen: origin-new and origin-upgrade
  skipWhen: fact.upgradeCount>1 or fact.upgradeKind=Patch or fact.upgradeKind=Architecture or origin-skips-single-node
  eventually: monitor:Progressing=True
  while: suite-upgrade

- id: origin-quiet-during-mco
  title: Operators should stay Progressing=False while MCO is Progressing=True
  why: >-
    Each change to True or Unknown counts, from machine-config's first progress to the end of the
    upgrade. An operator with no record at all passes before any skip but that for a single node.
  basedOn: T3 of openshift/origin, legacycvomonitortests/operators.go
  suite: openshift-tests
  testName: '[Monitor:legacy-cvo-invariants][bz-{component}] {subject} should stay Progressing=False while MCO is Progressing=True'
  finding: Progressing
  for: {<<: *roster, except: [machine-config]}
  onlyWhen: origin-new and origin-upgrade
  skipWhen: origin-skips-single-node or fact.upgradeCount>1
  while: origin-after-mco-start
  cases:
  - {neverStarts: monitor:Progressing=True}
  - {neverStarts: monitor:Progressing=Unknown}
  # This case cannot fail. It gives the pass of an operator with no record, where the others skip.
  - {skipWhen: origin-skips-single-node or monitor:any=True, never: monitor:Progressing=True, while: suite-upgrade}

- id: origin-version-change
  title: Operators must complete version change within limited time
  why: origin measures no time itself. It fails the operators that the CVO calls slow.
  basedOn: T4 of openshift/origin, clusterversionchecker/monitortest.go
  suite: openshift-tests
  testName: '[Monitor:cluster-version-checker][bz-{component}] {subject} must complete version change within limited time'
  finding: called slow by the CVO
  for: *roster
  onlyWhen: origin-new
  never: monitor:slow=True and monitor:slow.reason=SlowClusterOperator
  while: monitored

- id: origin-failing-unknown
  title: ClusterVersion should not report Failing=Unknown during a normal cluster upgrade
  why: It fails only if the CVO's message on slow operators cannot be understood.
  basedOn: T4 of openshift/origin, clusterversionchecker/monitortest.go
  suite: openshift-tests
  testName: '[Monitor:cluster-version-checker][bz-Cluster Version Operator] cluster version should not report Failing=Unknown during a normal cluster upgrade'
  finding: Failing=Unknown in words that name no operator
  for: {kind: ClusterVersion}
  onlyWhen: origin-new
  never: >-
    monitor:Failing=Unknown and monitor:Failing.reason=SlowClusterOperator and
    not (monitor:Failing.message~'waiting on .+ over 30 minutes|machine-config over 90 minutes' and
    monitor:Failing.message~'which is longer than expected')
  while: monitored
