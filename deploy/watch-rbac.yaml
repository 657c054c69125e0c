# The least that `holdfast watch` and `--cluster-now` need with the built-in rules on OpenShift.
# For --kind, or for rules of your own, add those kinds. Change the namespace to the one that holdfast runs in.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: holdfast
  namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: holdfast-watch
rules:
- apiGroups: [config.openshift.io]
  resources: [clusterversions, clusteroperators, infrastructures]
  verbs: [list, watch]
- apiGroups: [machineconfiguration.openshift.io]
  resources: [machineconfigpools]
  verbs: [list, watch]
- apiGroups: [operators.coreos.com]
  resources: [clusterserviceversions, catalogsources, subscriptions, installplans, operatorgroups]
  verbs: [list, watch]
- apiGroups: [olm.operatorframework.io]
  resources: [clusterextensions, clusterobjectsets, clusterextensionrevisions]
  verbs: [list, watch]
# Nodes and pods show when an operator's pods were moved by a node's update.
- apiGroups: ['']
  resources: [nodes, pods]
  verbs: [list, watch]
# Disruption budgets explain a drain that is stuck.
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: holdfast-watch
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: holdfast-watch
subjects:
- kind: ServiceAccount
  name: holdfast
  namespace: default
