# Synthetic.
apiVersion: olm.operatorframework.io/v1
kind: ClusterObjectSet
metadata:
  creationTimestamp: '2026-03-01T10:00:00Z'
  name: widgets-1
spec:
  lifecycleState: Active
  progressDeadlineMinutes: 10
  revision: 1
status:
  conditions:
  - lastTransitionTime: '2026-03-01T10:00:01Z'
    message: Revision 1.4.0 is rolling out.
    reason: RollingOut
    status: 'True'
    type: Progressing
  - lastTransitionTime: '2026-03-01T10:00:02Z'
    message: 'Object Deployment.apps/v1 widgets/widget-operator: condition "Available" is "False"'
    reason: ProbeFailure
    status: 'False'
    type: Available
---
apiVersion: olm.operatorframework.io/v1
kind: ClusterObjectSet
metadata:
  creationTimestamp: '2026-03-01T10:00:00Z'
  name: widgets-1
spec:
  lifecycleState: Active
  progressDeadlineMinutes: 10
  revision: 1
status:
  conditions:
  - lastTransitionTime: '2026-03-01T10:00:01Z'
    message: Revision 1.4.0 has rolled out.
    reason: Succeeded
    status: 'True'
    type: Progressing
  - lastTransitionTime: '2026-03-01T10:04:00Z'
    message: Objects are available and pass all probes.
    reason: ProbesSucceeded
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-03-01T10:04:00Z'
    message: Revision succeeded rolling out.
    reason: Succeeded
    status: 'True'
    type: Succeeded
