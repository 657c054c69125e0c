# Synthetic.
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-b2
      machineconfiguration.openshift.io/desiredConfig: rendered-master-b2
      machineconfiguration.openshift.io/desiredDrain: uncordon-rendered-master-b2
      machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-master-b2
      machineconfiguration.openshift.io/reason: ''
      machineconfiguration.openshift.io/state: Done
    labels:
      node-role.kubernetes.io/master: ''
    name: master-0
  status:
    conditions:
    - lastTransitionTime: '2026-03-01T10:43:00Z'
      reason: KubeletReady
      status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-a1
      machineconfiguration.openshift.io/desiredConfig: rendered-master-b2
      machineconfiguration.openshift.io/desiredDrain: drain-rendered-master-b2
      machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-master-a1
      machineconfiguration.openshift.io/reason: 'failed to drain node: master-1 after 1 hour. Please see machine-config-controller
        logs for more information'
      machineconfiguration.openshift.io/state: Degraded
    labels:
      node-role.kubernetes.io/master: ''
    name: master-1
  status:
    conditions:
    - lastTransitionTime: '2026-02-01T09:40:00Z'
      reason: KubeletReady
      status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-a1
      machineconfiguration.openshift.io/desiredConfig: rendered-master-a1
      machineconfiguration.openshift.io/desiredDrain: uncordon-rendered-master-a1
      machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-master-a1
      machineconfiguration.openshift.io/reason: ''
      machineconfiguration.openshift.io/state: Done
    labels:
      node-role.kubernetes.io/master: ''
    name: master-2
  status:
    conditions:
    - lastTransitionTime: '2026-02-01T09:40:00Z'
      reason: KubeletReady
      status: 'True'
      type: Ready
kind: NodeList
