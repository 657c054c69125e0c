# Synthetic.
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  name: version
spec:
  clusterID: 00000000-0000-4000-8000-000000000001
status:
  conditions:
  - lastTransitionTime: '2026-02-01T09:40:00Z'
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-02-01T09:40:00Z'
    status: 'False'
    type: Failing
  - lastTransitionTime: '2026-03-01T10:02:00Z'
    message: 'Working towards 4.21.0: 790 of 950 done (83% complete), waiting up to 40 minutes on machine-config'
    reason: ClusterOperatorDegraded
    status: 'True'
    type: Progressing
  history:
  - completionTime: null
    startedTime: '2026-03-01T10:02:00Z'
    state: Partial
    version: 4.21.0
  - completionTime: '2026-02-01T09:45:00Z'
    startedTime: '2026-02-01T09:05:00Z'
    state: Completed
    version: 4.20.1
