# Synthetic.
apiVersion: olm.operatorframework.io/v1
kind: ClusterExtensionRevision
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
  - lastTransitionTime: '2026-03-01T10:00:02Z'
    message: 'Object Deployment.apps/v1 widgets/widget-operator: condition "Available" is "False"'
    reason: ProbeFailure
    status: 'False'
    type: Available
