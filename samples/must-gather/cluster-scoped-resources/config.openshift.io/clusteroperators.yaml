# Synthetic.
apiVersion: config.openshift.io/v1
items:
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    name: console
  status:
    conditions:
    - lastTransitionTime: '2026-03-01T10:41:32Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-02-01T09:40:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-03-01T10:22:10Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    versions:
    - name: operator
      version: 4.21.0
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    name: dns
  status:
    conditions:
    - lastTransitionTime: '2026-02-01T09:40:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-02-01T09:40:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-03-01T10:30:40Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    versions:
    - name: operator
      version: 4.21.0
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    name: etcd
  status:
    conditions:
    - lastTransitionTime: '2026-02-01T09:40:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-02-01T09:40:00Z'
      reason: AsExpected
      status: 'False'
      type: Degraded
    - lastTransitionTime: '2026-03-01T10:08:00Z'
      reason: AsExpected
      status: 'False'
      type: Progressing
    versions:
    - name: operator
      version: 4.21.0
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata:
    name: machine-config
  status:
    conditions:
    - lastTransitionTime: '2026-02-01T09:40:00Z'
      reason: AsExpected
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-03-01T11:52:00Z'
      message: 'Unable to apply 4.21.0: error MachineConfigPool master is not ready, retrying. Status: (pool degraded:
        true total: 3, ready 1, updated: 1, unavailable: 1)'
      reason: RequiredPoolsFailed
      status: 'True'
      type: Degraded
    - lastTransitionTime: '2026-03-01T10:33:00Z'
      message: Working towards 4.21.0
      status: 'True'
      type: Progressing
    versions:
    - name: operator
      version: 4.20.1
kind: ClusterOperatorList
