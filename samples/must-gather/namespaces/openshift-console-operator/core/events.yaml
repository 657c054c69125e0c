# Synthetic.
apiVersion: v1
items:
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-03-01T10:20:00Z'
  involvedObject:
    kind: Deployment
    name: console-operator
  kind: Event
  lastTimestamp: '2026-03-01T10:20:00Z'
  message: 'Status for clusteroperator/console changed: Progressing changed from False to True ("Working toward
    version 4.21.0")'
  metadata:
    name: console-operator.1898b064b7f82000
    namespace: openshift-console-operator
  reason: OperatorStatusChanged
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-03-01T10:22:10Z'
  involvedObject:
    kind: Deployment
    name: console-operator
  kind: Event
  lastTimestamp: '2026-03-01T10:22:10Z'
  message: 'Status for clusteroperator/console changed: Progressing changed from True to False ("All is well")'
  metadata:
    name: console-operator.1898b082fc92b400
    namespace: openshift-console-operator
  reason: OperatorStatusChanged
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-03-01T10:41:12Z'
  involvedObject:
    kind: Deployment
    name: console-operator
  kind: Event
  lastTimestamp: '2026-03-01T10:41:12Z'
  message: 'Status for clusteroperator/console changed: Available changed from True to False ("RouteHealthAvailable:
    the route does not answer")'
  metadata:
    name: console-operator.1898b18ce113d000
    namespace: openshift-console-operator
  reason: OperatorStatusChanged
kind: EventList
