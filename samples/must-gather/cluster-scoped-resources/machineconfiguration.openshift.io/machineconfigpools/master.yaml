# Synthetic.
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata:
  name: master
status:
  conditions:
  - lastTransitionTime: '2026-03-01T10:34:00Z'
    status: 'True'
    type: Updating
  - lastTransitionTime: '2026-03-01T11:45:00Z'
    status: 'True'
    type: Degraded
  - lastTransitionTime: '2026-03-01T11:45:00Z'
    message: 'Node master-1 is reporting: "failed to drain node: master-1 after 1 hour. Please see machine-config-controller
      logs for more information"'
    reason: 1 nodes are reporting degraded status on sync
    status: 'True'
    type: NodeDegraded
  degradedMachineCount: 1
  machineCount: 3
  updatedMachineCount: 1
