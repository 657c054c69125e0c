# Synthetic.
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  creationTimestamp: '2026-02-01T09:20:00Z'
  name: packageserver
  namespace: openshift-operator-lifecycle-manager
spec:
  install:
    spec:
      deployments:
      - name: packageserver
status:
  conditions:
  - lastTransitionTime: '2026-02-01T09:20:00Z'
    lastUpdateTime: '2026-02-01T09:20:00Z'
    message: requirements not yet checked
    phase: Pending
    reason: RequirementsUnknown
  - lastTransitionTime: '2026-02-01T09:20:00Z'
    lastUpdateTime: '2026-02-01T09:20:00Z'
    message: all requirements found, attempting install
    phase: InstallReady
    reason: AllRequirementsMet
  - lastTransitionTime: '2026-02-01T09:20:00Z'
    lastUpdateTime: '2026-02-01T09:20:00Z'
    message: waiting for install components to report healthy
    phase: Installing
    reason: InstallSucceeded
  - lastTransitionTime: '2026-02-01T09:21:00Z'
    lastUpdateTime: '2026-02-01T09:21:00Z'
    message: install strategy completed with no errors
    phase: Succeeded
    reason: InstallSucceeded
  - lastTransitionTime: '2026-03-01T10:47:31Z'
    lastUpdateTime: '2026-03-01T10:47:31Z'
    message: apiServices not installed
    phase: Failed
    reason: ComponentUnhealthy
  - lastTransitionTime: '2026-03-01T10:47:31Z'
    lastUpdateTime: '2026-03-01T10:47:31Z'
    message: apiServices not installed
    phase: Pending
    reason: NeedsReinstall
  - lastTransitionTime: '2026-03-01T10:47:31Z'
    lastUpdateTime: '2026-03-01T10:47:31Z'
    message: all requirements found, attempting install
    phase: InstallReady
    reason: AllRequirementsMet
  - lastTransitionTime: '2026-03-01T10:47:32Z'
    lastUpdateTime: '2026-03-01T10:47:32Z'
    message: waiting for install components to report healthy
    phase: Installing
    reason: InstallSucceeded
  - lastTransitionTime: '2026-03-01T10:47:45Z'
    lastUpdateTime: '2026-03-01T10:47:45Z'
    message: install strategy completed with no errors
    phase: Succeeded
    reason: InstallSucceeded
  lastTransitionTime: '2026-03-01T10:47:45Z'
  lastUpdateTime: '2026-03-01T10:47:45Z'
  message: install strategy completed with no errors
  phase: Succeeded
  reason: InstallSucceeded
