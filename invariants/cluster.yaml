# The built-in set `cluster`: what else than the operators' conditions shows how an upgrade went.
# Use it beside `default`: --rules default --rules cluster
version: 1
include: [exceptions/cluster.yaml]
windows:
  several-nodes: fact.topology!=SingleReplica
  highly-available: fact.topology=HighlyAvailable
  # OpenShift SDN was removed in 4.17.
  ovn: fact.network=ovn or fact.release>=4.17
  platform-with-own-limit: fact.platform=aws or fact.platform=azure or fact.platform=gcp or fact.platform=metal or fact.platform=vsphere
  # Those platforms run on neither s390x nor ppc64le, which a dump does not otherwise show.
  usual-architecture: platform-with-own-limit or (fact.architecture!=s390x and fact.architecture!=ppc64le)
invariants:

- id: no-critical-alert
  title: No critical alert fires
  basedOn: OpenShift's guide to alerting; oc adm upgrade recommend
  why: A critical alert says that the cluster is at risk, and that someone must act at once.
  for: {kind: Alert, labels: severity=critical}
  never: firing=True

- id: node-ready-unless-updating
  title: A node is not unready or unreachable outside its own update or deletion
  basedOn: openshift/origin's tests of unexpected unready and unreachable nodes
  why: An update drains a node before it reboots it. Any other outage of a node takes its pods down with it.
  for: {kind: Node}
  finding: not Ready outside its update
  cases:
  - {neverStarts: Ready!=True, while: update=None and membership=Member}
  # The kubelet may report Ready a moment after the update's last step.
  - {never: Ready!=True and update=None and membership=Member, longerThan: 5m}
  - {never: Ready!=True and update=None and membership=Member, while: capture}

- id: node-unready-once
  title: A node goes unready at most once in an upgrade, and comes back
  basedOn: openshift/origin's test of that name
  why: An upgrade reboots each node once.
  for: {kind: Node}
  cases:
  - {neverStarts: Ready!=True and membership=Member, times: 2, while: upgrade, finding: not Ready more than once}
  # Workers may still be updating when the CVO is done.
  - {never: Ready!=True and membership=Member and update=None, while: capture and not upgrade and fact.upgradeCount!=0,
     finding: not Ready outside its update}
  - {never: Ready!=True and membership=Member, longerThan: 1h, while: upgrade or (capture and fact.upgradeCount!=0),
     finding: not Ready}

- id: one-master-down
  title: At most one control-plane node is out at a time
  basedOn: etcd's quorum
  why: With two of three members out, etcd stops, and the API with it.
  for: {kind: Node, labels: node-role.kubernetes.io/master}
  never: count(Ready!=True and membership!=Joining) > 1

- id: disruption-budget
  title: Each backend's total outage is within its budget
  basedOn: openshift/origin's tests of disruption, and its history of each backend
  why: Users notice an upgrade by the time for which the API, the console and their routes do not answer.
  # The first is the network of CI itself. origin has no budget for the others, which poll single nodes.
  for: {kind: Backend, except: ['*network-liveness*', 'host-to-*', 'pod-to-*', '*localhost*', kube-api-new-connections]}
  never: Available=False
  cases:
  - {totalLongerThan: 60s, skipWhen: not several-nodes}
  # A single node is down while it reboots. This is 1.4 times the worst P99 of its API, which is on metal.
  - {totalLongerThan: 41m, skipWhen: several-nodes}
  # origin's budgets for new connections to the Kubernetes API, in upgrades to 4.20 and 4.21.
  - for: &api {kind: Backend, names: [kube-api-new-connections], ifPresent: true}
    never: Available=False and upgrade and highly-available and fact.platform=aws
    totalLongerThan: 7s
  - {for: *api, never: Available=False and upgrade and highly-available and fact.platform=azure, totalLongerThan: 11s}
  - {for: *api, never: Available=False and upgrade and highly-available and fact.platform=gcp, totalLongerThan: 23s}
  - {for: *api, never: Available=False and not several-nodes and fact.platform=aws, totalLongerThan: 865s}
  - {for: *api, totalLongerThan: 41m, skipWhen: several-nodes or fact.platform=aws}
  - for: *api
    totalLongerThan: 60s
    skipWhen: not several-nodes or (upgrade and highly-available and (fact.platform=aws or fact.platform=azure or fact.platform=gcp))

- id: events-do-not-repeat
  title: No event of a platform namespace repeats over 20 times
  basedOn: openshift/origin's test of pathological events
  why: An event that keeps coming shows a controller that tries the same thing again and again.
  for: {kind: RepeatedEvent, namespaces: &platform ['', default, openshift, 'openshift-*', 'kube-*'], except: &of-tests ['*/openshift-e2e-*', '*/openshift-must-gather-*', '*/openshift-debug-*']}
  never: repeats>20

- id: static-pods-start
  title: A static pod that did not show up is ready at that revision or a later one
  basedOn: openshift/origin's test of static pods
  why: The control plane then runs with an old configuration, or lacks a member.
  for: {kind: StaticPod}
  never: missing=True
  while: capture

- id: containers-do-not-crash
  title: No platform container exits with an error 5 times
  basedOn: openshift/origin's test of excessive exits
  why: Many containers exit with an error once when their node reboots. Five times is a crash loop.
  for: {kind: Container, namespaces: *platform, except: *of-tests}
  # A Pod object counts restarts of any cause, and few of them rule a crash loop out.
  never: exits>=5 and terminations>=5
  finding: 5 or more exits with an error

- id: upgrade-duration
  title: The upgrade takes no longer than origin allows
  basedOn: openshift/origin's test that an upgrade completes in a reasonable time
  why: origin measured these limits on clusters of three control-plane nodes and three workers.
  for: {kind: ClusterVersion}
  while: upgrade
  finding: upgrading
  # A looser limit is skipped where a tighter one is known to apply. In between, the verdict is unknown.
  cases:
  - {never: upgrade, totalLongerThan: 130m, skipWhen: usual-architecture or fact.architecture=ppc64le}
  - {never: upgrade and fact.architecture=ppc64le and not platform-with-own-limit, totalLongerThan: 80m}
  - {never: upgrade and not several-nodes and usual-architecture, totalLongerThan: 65m}
  - never: upgrade and usual-architecture
    totalLongerThan: 100m
    skipWhen: not several-nodes or (platform-with-own-limit and fact.platform!=azure)
  - {never: upgrade and fact.platform=aws, totalLongerThan: 95m, skipWhen: not several-nodes or ovn}
  - {never: upgrade and fact.platform=aws and ovn, totalLongerThan: 85m, skipWhen: not several-nodes}
  - {never: upgrade and fact.platform=gcp, totalLongerThan: 90m, skipWhen: not several-nodes or not ovn}
  - {never: upgrade and fact.platform=gcp and not ovn, totalLongerThan: 75m, skipWhen: not several-nodes}
  - {never: upgrade and fact.platform=metal, totalLongerThan: 80m, skipWhen: not several-nodes or not ovn}
  - {never: upgrade and fact.platform=metal and not ovn, totalLongerThan: 70m, skipWhen: not several-nodes}
  - {never: upgrade and fact.platform=vsphere, totalLongerThan: 95m, skipWhen: not several-nodes or not ovn}
  - {never: upgrade and fact.platform=vsphere and not ovn, totalLongerThan: 70m, skipWhen: not several-nodes}

- id: upgrade-order
  title: Operators reach the new version in the order of their run levels
  basedOn: The CVO's graph of manifests
  why: >-
    The CVO starts a run level when the one before it is done. An operator that is ahead either reports a
    version that it does not run yet, or was updated by something else.
  for: {kind: ClusterOperator, ifPresent: true}
  # Two records of a version may be dated a moment apart.
  never: outOfOrder=True
  longerThan: 1m
  while: upgrade
