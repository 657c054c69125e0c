# Synthetic.
apiVersion: v1
items:
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-03-01T10:33:00Z'
  involvedObject:
    kind: ClusterOperator
    name: machine-config
  kind: Event
  lastTimestamp: '2026-03-01T10:33:00Z'
  message: clusteroperator/machine-config started a version change from [{operator 4.20.1}] to [{operator 4.21.0}]
  metadata:
    name: machine-config.1898b11a53979800
    namespace: openshift-machine-config-operator
  reason: OperatorVersionChanged
kind: EventList
