# The kinds of object that holdfast judges, in the order of its reports. This is not a rule file.
#
#   name, group  as in the Kubernetes API
#   shortNames   what oc and its users type for it
#   formerNames  what older clusters call it
#   uniqueKeys   keys that no other kind has, which identify a pasted fragment that lacks its kind
#   namespaced   whether its objects are in a namespace
#   onlyName     the name of its one object, if a cluster has only one
#   label        what reports put before an object's name
#   monitored    whether CI's monitor records its conditions
#   olm          whether Operator Lifecycle Manager owns it
#   phaseOnly    whether its status has a phase in place of conditions
- {name: ClusterVersion, group: config.openshift.io, shortNames: [cv, cvo], onlyName: version, monitored: true,
   uniqueKeys: [desired]}
- {name: ClusterOperator, group: config.openshift.io, shortNames: [co, operator], monitored: true,
   uniqueKeys: [relatedObjects]}
- {name: MachineConfigPool, group: machineconfiguration.openshift.io, shortNames: [mcp], label: pool,
   uniqueKeys: [machineCount]}
- {name: Node, label: node}
- {name: ClusterServiceVersion, group: operators.coreos.com, shortNames: [csv], namespaced: true, label: CSV,
   olm: true, phaseOnly: true, uniqueKeys: [requirementStatus]}
- {name: ClusterExtension, group: olm.operatorframework.io, shortNames: [ce], label: extension, olm: true,
   uniqueKeys: [activeRevisions, bundle]}
- {name: ClusterObjectSet, group: olm.operatorframework.io, formerNames: [ClusterExtensionRevision],
   label: revision, olm: true}
