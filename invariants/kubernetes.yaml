# The built-in set `kubernetes`: objects of any kind, judged by their health. `check` uses it where nothing
# shows OpenShift or OLM. `default` applies it to objects of other kinds that are handed over directly.
version: 1
invariants:

- id: k8s-healthy-at-capture
  title: Objects do not end Unhealthy
  basedOn: The Kubernetes API conventions; kstatus in kubernetes-sigs/cli-utils
  why: Whatever happened on the way, the object is left in this state. One that is Progressing does not fail.
  for: {kind: '*'}
  while: capture
  cases:
  # This case never fails. It is unknown, and stops a pass, if an object's status leaves its health in doubt,
  # or if the inputs do not show how long it has been unready. An object that says nothing does not stop one.
  - {never: health!=Unhealthy and unreadyTooLong=True, required: true}
  - {never: health=Unhealthy}

- id: k8s-no-outage
  title: Objects have no outage on the way
  basedOn: The Kubernetes API conventions
  why: An object that was Unhealthy, or that stopped being Ready or Available, did not serve for that time.
  severity: warning
  for: {kind: '*', ifPresent: true}
  never: health=Unhealthy or (health=Progressing and down=True)

- id: k8s-no-flap
  title: An outage does not start 3 times in 10 minutes
  basedOn: The Kubernetes API conventions; the bound is holdfast's
  why: A status that oscillates points to a crash loop, or to two controllers that disagree.
  severity: warning
  for: {kind: '*', ifPresent: true}
  neverStarts: health=Unhealthy or (health=Progressing and down=True)
  times: 3
  within: 10m

- id: k8s-rollout-ends
  title: A rollout ends within 30 minutes
  basedOn: The Kubernetes API conventions; the bound is holdfast's
  why: Most kinds have no deadline of their own, and stay Progressing for ever when they are stuck.
  severity: warning
  for: {kind: '*', ifPresent: true}
  never: health=Progressing
  longerThan: 30m

- id: k8s-status-current
  title: A status catches up with its object within 10 minutes
  basedOn: The Kubernetes API conventions; the bound is holdfast's
  why: A status that stays at an older generation shows that the object's controller is not working.
  severity: warning
  for: {kind: '*', ifPresent: true}
  never: stale=True
  longerThan: 10m
