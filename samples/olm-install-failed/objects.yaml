# Synthetic: oc get catalogsource,subscription,installplan,operatorgroup,csv -A -o yaml
apiVersion: v1
kind: List
items:
- apiVersion: operators.coreos.com/v1alpha1
  kind: CatalogSource
  metadata: {name: team-index, namespace: openshift-marketplace, creationTimestamp: '2026-03-01T08:00:00Z'}
  spec: {sourceType: grpc, image: 'registry.example.com/team/index:v3'}
  status:
    connectionState: {lastObservedState: READY, lastConnect: '2026-03-01T08:01:00Z'}
- apiVersion: operators.coreos.com/v1
  kind: OperatorGroup
  metadata: {name: lantern, namespace: lantern, creationTimestamp: '2026-03-01T09:58:00Z'}
  status: {namespaces: [lantern]}
- apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata: {name: lantern-operator, namespace: lantern, creationTimestamp: '2026-03-01T09:59:00Z'}
  spec: {name: lantern-operator, channel: stable, source: team-index, sourceNamespace: openshift-marketplace}
  status:
    state: UpgradePending
    currentCSV: lantern-operator.v1.3.0
    installPlanRef: {name: install-7xk2p, namespace: lantern}
    conditions:
    - {type: CatalogSourcesUnhealthy, status: 'False', reason: AllCatalogSourcesHealthy, lastTransitionTime: '2026-03-01T09:59:05Z'}
    - {type: InstallPlanFailed, status: 'True', reason: InstallComponentFailed, lastTransitionTime: '2026-03-01T10:01:00Z'}
- apiVersion: operators.coreos.com/v1alpha1
  kind: InstallPlan
  metadata: {name: install-7xk2p, namespace: lantern, creationTimestamp: '2026-03-01T09:59:30Z'}
  spec: {approval: Automatic, approved: true, clusterServiceVersionNames: [lantern-operator.v1.3.0]}
  status:
    phase: Failed
    conditions:
    - type: Installed
      status: 'False'
      reason: InstallComponentFailed
      message: >-
        api-server resource not found installing CustomResourceDefinition lanterns.example.com:
        GroupVersionKind apiextensions.k8s.io/v1beta1, Kind=CustomResourceDefinition not found on the cluster.
      lastTransitionTime: '2026-03-01T10:01:00Z'
