# Synthetic.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  creationTimestamp: '2026-03-01T10:00:00Z'
  name: widget-operator.v1.4.0
  namespace: widgets
spec:
  install:
    spec:
      deployments:
      - name: widget-operator
status:
  conditions:
  - lastTransitionTime: '2026-03-01T10:00:00Z'
    lastUpdateTime: '2026-03-01T10:00:00Z'
    message: requirements not yet checked
    phase: Pending
    reason: RequirementsUnknown
  - lastTransitionTime: '2026-03-01T10:00:01Z'
    lastUpdateTime: '2026-03-01T10:00:01Z'
    message: all requirements found, attempting install
    phase: InstallReady
    reason: AllRequirementsMet
  - lastTransitionTime: '2026-03-01T10:00:01Z'
    lastUpdateTime: '2026-03-01T10:00:01Z'
    message: 'install strategy failed: Deployment.apps "widget-operator" is invalid: spec.selector: field is immutable'
    phase: Failed
    reason: InstallComponentFailedNoRetry
  - lastTransitionTime: '2026-03-01T10:20:00Z'
    lastUpdateTime: '2026-03-01T10:20:00Z'
    message: Cluster resources changed state
    phase: Pending
    reason: DetectedClusterChange
  - lastTransitionTime: '2026-03-01T10:20:01Z'
    lastUpdateTime: '2026-03-01T10:20:01Z'
    message: all requirements found, attempting install
    phase: InstallReady
    reason: AllRequirementsMet
  - lastTransitionTime: '2026-03-01T10:20:01Z'
    lastUpdateTime: '2026-03-01T10:20:01Z'
    message: waiting for install components to report healthy
    phase: Installing
    reason: InstallSucceeded
  - lastTransitionTime: '2026-03-01T10:20:30Z'
    lastUpdateTime: '2026-03-01T10:20:30Z'
    message: install strategy completed with no errors
    phase: Succeeded
    reason: InstallSucceeded
  lastTransitionTime: '2026-03-01T10:20:30Z'
  lastUpdateTime: '2026-03-01T10:20:30Z'
  message: install strategy completed with no errors
  phase: Succeeded
  reason: InstallSucceeded
