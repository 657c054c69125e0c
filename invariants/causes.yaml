# Known causes: what each means, the command that shows more, and the usual remedy. docs/causes.md explains
# the keys. The first entry that matches counts, so the general ones stand last. All examples are synthetic.
# A command only reads, and no remedy forces an upgrade. This is not a rule file.
version: 1
causes:

# Nodes

- id: drain-blocked-by-platform-budget
  kind: Node
  message: 'evicting pods?[/ ]"(?P<pod>[^"]+)" -n "(?P<podNamespace>openshift-(?:etcd|kube-[\w-]+|[\w-]*apiserver|authentication|storage)|rook-ceph)".*disruption budget'
  follows: [node]
  says: cannot be drained
  detail: a disruption budget keeps pod {pod}
  means: Another pod of that service is down, and evicting this one too could lose its quorum or its data. The budget is right to refuse.
  look: oc get poddisruptionbudget,pod -n {podNamespace} -o wide
  fix: Bring back the pod that is not ready, or its node. Never delete this pod or change this budget.
  runbook: &drain https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/MachineConfigControllerDrainError.md
  examples:
  - message: 'error when evicting pods/"etcd-guard-m1" -n "openshift-etcd" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'

- id: drain-blocked-by-virtual-machine
  kind: Node
  message: 'evicting pods?[/ ]"(?P<pod>virt-launcher-[^"]+)"(?: -n "(?P<podNamespace>[^"]+)")?'
  says: cannot be drained
  detail: the virtual machine in pod {pod} does not move
  means: The machine must be migrated live before the node may reboot, and it cannot be, or the migration does not finish.
  look: oc get virtualmachineinstance,virtualmachineinstancemigration -n {podNamespace} -o wide
  fix: Mend what stops the migration, or have its owner shut the machine down.
  runbook: *drain
  examples:
  - message: 'error when evicting pods/"virt-launcher-a-x2k7p" -n "lab": VMI a is configured with an eviction strategy but is not live-migratable'

- id: drain-blocked-by-two-budgets
  kind: Node
  message: 'evicting pods?[/ ]"(?P<pod>[^"]+)"(?: -n "(?P<podNamespace>[^"]+)")?.*more than one PodDisruptionBudget'
  says: cannot be drained
  detail: pod {pod} has more than one disruption budget
  means: The API server evicts no pod that two budgets select.
  look: oc get poddisruptionbudget -n {podNamespace} -o yaml
  fix: Have the workload's owner narrow or remove one of the budgets.
  runbook: *drain
  examples:
  - message: 'error when evicting pods/"db-0" -n "shop": This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.'

- id: drain-blocked-by-webhook
  kind: Node
  message: 'evicting pod.*(?:failed calling|admission) webhook "(?P<webhook>[^"]+)"'
  says: cannot be drained
  detail: the admission webhook {webhook} stops the evictions
  means: The API server asks this webhook before each eviction, and it refuses or does not answer.
  look: oc get validatingwebhookconfiguration,mutatingwebhookconfiguration
  fix: Get the webhook's pods running, or have its owner exempt evictions.
  runbook: *drain
  examples:
  - message: 'error when evicting pods/"db-0" -n "shop": Internal error occurred: failed calling webhook "policy.example.com": no endpoints'

- id: drain-blocked-by-budget
  kind: Node
  message: 'evicting pods?[/ ]"(?P<pod>[^"]+)"(?: -n "(?P<podNamespace>[^"]+)")?.*disruption budget'
  says: cannot be drained
  detail: a disruption budget keeps pod {pod}
  means: Evicting the pod would leave fewer healthy pods than its PodDisruptionBudget demands, so the drain retries without end.
  look: oc get poddisruptionbudget,pod -n {podNamespace} -o wide
  fix: If a pod of that workload is not ready, mend that pod, since the budget protects the rest. If all are ready, have their owner add a replica or change the budget.
  runbook: *drain
  examples:
  - message: 'error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
    gives: a disruption budget keeps pod db-0

- id: drain-pod-does-not-end
  kind: Node
  message: 'waiting for pod "(?P<pod>[^"]+)"(?: in namespace "(?P<podNamespace>[^"]+)")? (?:to terminate|terminating)'
  says: cannot be drained
  detail: pod {pod} does not terminate
  means: The pod was evicted and is still there. A finalizer, a long grace period or a volume that does not unmount can hold it.
  look: oc describe pod {pod} -n {podNamespace}
  fix: Mend what the pod waits for. Remove a finalizer only once its controller's work is done.
  runbook: *drain
  examples:
  - message: 'error when waiting for pod "vm-1" in namespace "lab" to terminate: global timeout reached: 1m30s'

- id: drain-eviction-refused
  kind: Node
  message: 'evicting pods?[/ ]"(?P<pod>[^"]+)"(?: -n "(?P<podNamespace>[^"]+)")?'
  says: cannot be drained
  detail: pod {pod} cannot be evicted
  means: The API server does not let the pod go. A disruption budget or an admission webhook is the usual reason.
  look: oc get poddisruptionbudget,pod -n {podNamespace} -o wide
  fix: Have the workload's owner make the pod free to move. The drain then goes on by itself.
  runbook: *drain
  examples:
  - message: 'error when evicting pods/"db-0" -n "shop": global timeout reached: 1m30s'

- id: drain-fails
  kind: Node
  message: failed to drain|[Dd]rain failed|drain exceeded timeout
  says: cannot be drained
  means: A pod does not leave the node, most often because a PodDisruptionBudget allows no eviction. The controller's log names the pod.
  look: &controllerLog oc logs -n openshift-machine-config-operator deployment/machine-config-controller -c machine-config-controller
  fix: Find that pod, and have its owner make it free to move. If its budget refuses because another pod is down, mend that one first.
  runbook: *drain
  examples:
  - message: 'failed to drain node: n1 after 1 hour. Please see machine-config-controller logs for more information'

- id: node-cannot-pull
  kind: Node
  message: 'podman pull|(?i:error pulling image)|pinging container registry|reading manifest|initializing source|manifest unknown'
  says: cannot pull an image
  means: The node cannot get an image of the new release. The registry, its mirror, DNS, the proxy or the pull secret is at fault.
  look: &daemonPods oc get pod -n openshift-machine-config-operator -o wide --field-selector spec.nodeName={name}
  fix: Read the end of the message, and make the image reachable from the node. The machine-config daemon retries by itself.
  runbook: &pivot https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/MachineConfigDaemonPivotError.md
  examples:
  - message: 'Error: initializing source docker://r.example.com/os: pinging container registry r.example.com: no such host'

- id: node-file-changed
  kind: Node
  message: '(?:content|mode) mismatch for file:? "?(?P<file>/[^"\s;]+)'
  says: cannot update because files on disk were changed
  detail: '{file}'
  means: The file is not what the node's MachineConfig says. Someone, or some agent, changed it on the node.
  look: oc describe node {name}
  fix: Put back the content and the mode that the rendered MachineConfig has for {file}, and make lasting changes through a MachineConfig.
  examples:
  - {message: 'unexpected on-disk state validating against rendered-worker-1a: content mismatch for file "/etc/hosts"', gives: /etc/hosts}

- id: node-wrong-os-image
  kind: Node
  message: expected target osImageURL
  says: did not boot into the new operating system
  means: The node came back with its old image, so staging or finalizing the update failed.
  look: oc adm node-logs {name} -u ostree-finalize-staged -u rpm-ostreed
  fix: Mend the error in those logs, such as a full /boot, before the update is tried again.
  runbook: *pivot
  examples:
  - message: 'unexpected on-disk state validating against rendered-worker-1a: expected target osImageURL "a", have "b"'

- id: node-state-changed
  kind: Node
  message: unexpected on-disk state|content mismatch
  says: cannot update because files on disk were changed
  means: What is on the node's disk is not what its MachineConfig says.
  look: oc describe node {name}
  fix: Put back what the rendered MachineConfig has, and make lasting changes through a MachineConfig.
  examples:
  - message: unexpected on-disk state validating against rendered-worker-1a

- id: node-disk-full
  kind: Node
  message: (?i)no space left on device|DiskPressure|min-free-space
  says: cannot update, for lack of disk space
  means: A file system of the node is full.
  look: oc describe node {name}
  fix: Free space on the node, or give it a larger disk.
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/NodeFilesystemAlmostOutOfSpace.md
  examples:
  - message: 'failed to update OS: error: Writing content object: No space left on device'

- id: node-os-update-fails
  kind: Node
  message: (?i)failed to update OS|error running rpm-ostree
  says: cannot update the operating system
  means: rpm-ostree could not apply the new image. Packages that were layered by hand are a common reason.
  look: oc adm node-logs {name} -u rpm-ostreed
  fix: Mend the error at the end of the message. The machine-config daemon retries by itself.
  runbook: *pivot
  examples:
  - message: 'failed to update OS to r.example.com/os: error running rpm-ostree rebase: Packages not found: tool'

- id: node-config-missing
  kind: Node
  message: 'rendered-[\w-]+"? not found|missing MachineConfig rendered-'
  says: cannot update because its MachineConfig is missing
  means: The node's annotations name a rendered MachineConfig that does not exist. It was deleted, or the installer rendered another one.
  look: oc get machineconfig
  fix: Restore that MachineConfig from a backup, or ask support how to point the node at one that exists.
  examples:
  - message: 'machineconfig.machineconfiguration.openshift.io "rendered-master-1a" not found'

- id: node-config-unreconcilable
  kind: Node
  message: (?i)unreconcilable|can't reconcile config
  says: cannot update to its new MachineConfig
  means: The new MachineConfig changes something that cannot change on a running node, such as its disks or users.
  look: oc get machineconfig --sort-by=.metadata.creationTimestamp
  fix: Correct or delete the MachineConfig that makes this change.
  examples:
  - message: 'can''t reconcile config rendered-worker-1a with rendered-worker-2b: ignition disks section contains changes'

- id: node-reboot-fails
  kind: Node
  message: (?i)reboot (?:command )?failed|failed to reboot
  says: cannot reboot
  means: The update is staged, and the node did not restart.
  look: *daemonPods
  fix: Read the node's journal for what holds the shutdown, and restart it from its console.
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/machine-config-operator/MachineConfigDaemonRebootError.md
  examples:
  - message: reboot command failed, something is seriously wrong

- id: node-network-not-ready
  kind: Node
  state: not ready
  message: NetworkPluginNotReady|(?i:no CNI configuration)
  detail: the pod network has not started
  means: The network plug-in's pods do not run on the node, so no other pod can.
  look: oc get pod -A -o wide --field-selector spec.nodeName={name}
  fix: Read the logs of the node's ovnkube-node and multus pods, and mend what stops them.
  runbook: &notReady https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubeNodeNotReady.md
  examples:
  - {state: not ready, message: 'container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady'}

- id: node-silent
  kind: Node
  state: not ready
  message: stopped posting node status|never posted node status
  detail: the kubelet does not report
  means: The machine is off, has not come back from its reboot, or cannot reach the API server.
  look:
  - oc describe node {name}
  - oc get certificatesigningrequest
  fix: Look at the machine's console. If its certificate requests are pending, check them and approve them.
  runbook: *notReady
  examples:
  - {state: not ready, message: Kubelet stopped posting node status.}

- id: node-not-ready
  kind: Node
  state: not ready
  means: Its pods do not serve. If it is updating, a few minutes of this are its reboot.
  look:
  - oc describe node {name}
  - oc adm node-logs {name} -u kubelet --tail=200
  fix: If it does not come back, look at the machine's console and at its kubelet's log.
  runbook: *notReady
  examples: [{state: not ready}]

- id: node-cordoned
  kind: Node
  state: cordoned
  detail: it counts as unavailable, so its pool updates no other node
  means: A pool lets only so many nodes be unavailable, one by default. This node is cordoned, and is not being updated.
  look: oc describe node {name}
  fix: Find out who cordoned it, and uncordon it once they agree.
  examples: [{state: cordoned}]

- id: node-update-fails
  kind: Node
  state: cannot update
  means: The machine-config daemon on the node has met an error, and retries.
  look: *daemonPods
  fix: Read that daemon's log, and mend the error at the end of the message.
  examples: [{state: cannot update, message: something else}]

# MachineConfigPools

- id: pool-render-fails
  kind: MachineConfigPool
  message: (?i)failed to render configuration|could not generate rendered MachineConfig
  detail: its MachineConfigs cannot be merged
  means: One of the pool's MachineConfigs is not valid, so its nodes get no new configuration.
  look: oc describe machineconfigpool {name}
  fix: Correct or delete the MachineConfig that the message names.
  examples:
  - {state: degraded, message: 'Failed to render configuration for pool worker: parsing Ignition config failed'}

- id: pool-paused
  kind: MachineConfigPool
  state: paused
  means: Someone paused the pool, so its nodes stay at the old version, and the next minor upgrade may be refused.
  look: oc get machineconfigpool {name} -o yaml
  fix: Set spec.paused to false once its nodes may reboot.
  examples: [{state: paused}]

- id: pool-degraded
  kind: MachineConfigPool
  state: degraded
  means: The pool has stopped updating its nodes. Its conditions say whether a node or its configuration is at fault.
  look:
  - oc describe machineconfigpool {name}
  - *controllerLog
  fix: Mend the error in the pool's condition that ends in Degraded and is True. The pool then goes on by itself.
  runbook: &degraded https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/ClusterOperatorDegraded.md
  examples: [{state: degraded}]

- id: control-plane-pool-stalled
  kind: MachineConfigPool
  names: [master]
  state: updating
  longerThan: 90m
  says: has stalled
  detail: it has been updating for {age}
  means: Control-plane nodes should all be done in 90 minutes. One may be stuck in its drain or its reboot.
  look:
  - oc get node -l node-role.kubernetes.io/master
  - *controllerLog
  fix: Find the node that is cordoned or not ready, and mend what holds it.
  examples: [{state: updating, age: 91m}]

# The cluster-version operator

- id: release-needs-acknowledgement
  kind: ClusterVersion
  state: ReleaseAccepted=False
  message: AdminAckRequired
  detail: an administrator must first acknowledge a change (AdminAckRequired)
  means: The new release removes APIs or changes behaviour. The cluster stays at its version until someone confirms that it is ready for that.
  look:
  - oc adm upgrade
  - oc get apirequestcount
  fix: Follow the article that `oc adm upgrade` links, move off what is removed, and then give the acknowledgement.
  examples:
  - {state: ReleaseAccepted=False, message: 'Precondition "ClusterVersionUpgradeable" failed because of "AdminAckRequired"'}

- id: release-not-verified
  kind: ClusterVersion
  state: ReleaseAccepted=False
  message: cannot be verified|unable to verify|unable to locate a valid signature
  detail: its signature cannot be verified
  means: The CVO found no trusted signature for the release image. That is usual where the cluster cannot reach the signature store, or the image was named by a tag.
  look: oc get configmap -n openshift-config-managed -l release.openshift.io/verification-signatures
  fix: Name the image by its digest. In a disconnected cluster, apply the signature's config map that the mirroring tool wrote.
  examples:
  - {state: ReleaseAccepted=False, message: 'Retrieving payload failed failure=The update cannot be verified: unable to verify sha256:11'}

- id: release-is-older
  kind: ClusterVersion
  state: ReleaseAccepted=False
  message: ClusterVersionRollback|less than the current
  detail: it is older than the current one
  means: OpenShift does not support going back to an older release.
  look: oc adm upgrade
  fix: Clear the request with `oc adm upgrade --clear`, and choose a newer release.
  examples:
  - {state: ReleaseAccepted=False, message: 'Precondition "ClusterVersionRollback" failed because of "LowDesiredVersion"'}

- id: release-precondition-fails
  kind: ClusterVersion
  state: ReleaseAccepted=False
  message: 'Precondition "\w+" failed because of "(?P<why>[^"]+)"'
  detail: a precondition failed with {why}
  means: The cluster is not ready for this release, and stays at its version.
  look: oc adm upgrade
  fix: Mend what the message names. The CVO tries again by itself.
  examples:
  - {state: ReleaseAccepted=False, message: 'Precondition "ClusterVersionUpgradeable" failed because of "DegradedPool"'}

- id: release-not-retrieved
  kind: ClusterVersion
  state: ReleaseAccepted=False
  means: The CVO could not fetch or load the release image, so the cluster stays at its version.
  look:
  - oc adm upgrade
  - oc get pod -n openshift-cluster-version
  fix: Check that the image exists, and that control-plane nodes can pull it through your mirror, proxy and pull secret.
  examples:
  - {state: ReleaseAccepted=False, message: 'Retrieving payload failed: Unable to download and prepare the update: deadline exceeded'}

- id: cvo-stored-versions
  kind: ClusterVersion
  message: '(?s)customresourcedefinition "(?P<object>[^"]+)".*status\.storedVersions'
  says: cannot apply customresourcedefinition {object}
  detail: its status.storedVersions has a version that the release removes
  means: Objects of that kind may still be stored in an API version that the new definition no longer has.
  look: oc get customresourcedefinition {object} -o yaml
  fix: Migrate or delete the objects of the old version, and then take it out of status.storedVersions. Ask support first if the cluster matters.
  examples:
  - message: 'error running apply for customresourcedefinition "a.example.com" (1 of 9): is invalid: status.storedVersions[0]: Invalid value'
    gives: cannot apply customresourcedefinition a.example.com

- id: webhook-fails
  message: 'failed calling webhook "(?P<webhook>[^"]+)"|admission webhook "(?P<refuser>[^"]+)" denied'
  follows: [webhook-fails]
  detail: the admission webhook {webhook}{refuser} is in the way
  means: The API server asks this webhook before it accepts the change, and the webhook refuses or does not answer.
  look: oc get validatingwebhookconfiguration,mutatingwebhookconfiguration
  fix: Get the webhook's pods running, or have its owner exempt the platform's namespaces.
  examples:
  - subject: clusteroperator/dns
    message: 'Internal error occurred: failed calling webhook "check.example.com": context deadline exceeded'
    gives: the admission webhook check.example.com is

- id: cvo-cannot-apply
  kind: ClusterVersion
  message: '(?:Could not update|error running apply for) (?P<resource>[a-z]+) "(?:(?P<in>[^"/]+)/)?(?P<object>[^"]+)"'
  says: cannot apply {resource} {in}/{object}
  means: The CVO applies the release's objects in order, and retries this one without end. Its log has the API server's own error.
  look: &cvoLog oc logs -n openshift-cluster-version deployment/cluster-version-operator --tail=300
  fix: Undo any change of yours to that object. If there is none, report the error as a fault of the release.
  runbook: *degraded
  examples:
  - {message: 'Could not update service "web/front" (6 of 9): the object is invalid', gives: cannot apply service web/front}
  - {message: 'Could not update clusterrole "reader" (6 of 9)', gives: cannot apply clusterrole reader}

- id: cvo-workload-not-ready
  kind: ClusterVersion
  message: '(?P<resource>deployment|daemonset) (?P<in>[\w-]+)/(?P<object>[\w.-]+) (?:is|has)'
  says: waits on {resource} {in}/{object}
  means: A workload of the release does not get its pods running.
  look: oc get pod,event -n {in}
  fix: Mend what stops its pods.
  runbook: *degraded
  examples:
  - message: deployment openshift-insights/insights-operator is not available MinimumReplicasUnavailable

- id: cvo-message-outdated
  kind: ClusterVersion
  state: outdated
  says: still blames operators that have recovered
  means: The CVO looks at the operators only every few minutes, so its message is older than their recovery.
  look: oc get clusterversion
  fix: Look again in five minutes. If it is still Failing, read the CVO's log.
  examples: [{state: 'Failing=True, outdated', message: Cluster operator dns is degraded}]

- id: cvo-failing
  kind: ClusterVersion
  state: Failing=True
  means: The CVO retries until the error goes away.
  look: *cvoLog
  fix: Mend the error at the end of the message.
  runbook: *degraded
  examples: [{state: Failing=True, message: something else}]

- id: upgrade-stalled
  kind: ClusterVersion
  state: Progressing=True
  longerThan: 3h
  says: has not finished the upgrade in {age}, which is a stall
  means: A control plane is usually done in two hours. The inputs do not show what this one waits on.
  look:
  - oc get clusteroperator
  - *cvoLog
  fix: Give holdfast the output of those commands, or a must-gather.
  examples: [{state: Progressing=True, age: 3h1s}]

# OLM

- id: csv-without-subscription
  kind: Subscription
  message: 'clusterserviceversion (?P<csv>\S+) exists and is not referenced by a subscription'
  says: cannot be resolved
  detail: CSV {csv} is installed, and is not referenced by a Subscription
  means: OLM would need two copies of one operator. This follows a Subscription that was deleted and made again, or an interrupted install.
  look: oc get subscription,csv,installplan -n {namespace}
  fix: Save the Subscription, delete it and CSV {csv}, and create it again. The operator's own resources stay, though it stops for a moment.
  examples:
  - message: 'constraints not satisfiable: subscription a exists, clusterserviceversion a.v1 exists and is not referenced by a subscription'

- id: catalog-does-not-answer
  kind: Subscription
  message: '(?:failed to populate resolver cache from source|error using catalog(?:source)?) (?P<catalog>[^\s:]+)'
  says: cannot be resolved
  detail: the catalog {catalog} does not answer
  means: OLM resolves nothing while any catalog that the namespace can see is down, even one that this operator does not use.
  look: oc get catalogsource,pod -n openshift-marketplace
  fix: Mend that catalog's pod, or remove the catalog. In a disconnected cluster, disable the default catalogs.
  examples:
  - message: 'failed to populate resolver cache from source old-index/openshift-marketplace: failed to list bundles'

- id: channel-not-found
  kind: Subscription
  message: 'no operators found in channel (?P<channel>\S+) of package (?P<package>\S+)'
  says: cannot be resolved
  detail: the catalog has no channel {channel} of {package}
  means: The channel is mistyped, or this version of the catalog has dropped it.
  look: oc get packagemanifest {package} -n openshift-marketplace -o yaml
  fix: Set spec.channel to a channel that the package has.
  examples:
  - message: 'constraints not satisfiable: no operators found in channel beta of package a in the catalog referenced by subscription a'

- id: starting-csv-not-found
  kind: Subscription
  message: 'no operators found with name (?P<csv>\S+) in channel (?P<channel>\S+)'
  says: cannot be resolved
  detail: the channel {channel} has no version {csv}
  means: spec.startingCSV names a version that the channel does not have.
  look: oc get subscription {name} -n {namespace} -o yaml
  fix: Correct or remove spec.startingCSV.
  examples:
  - message: 'constraints not satisfiable: no operators found with name a.v9 in channel stable of package a in the catalog'

- id: package-not-found
  kind: Subscription
  message: 'no operators found in package (?P<package>[^\s,]+)'
  says: cannot be resolved
  detail: the catalog has no package {package}
  means: The package's name is mistyped, or the Subscription names another catalog than the one that has it.
  look: oc get packagemanifest -n openshift-marketplace
  fix: Correct spec.name or spec.source, or mirror the package.
  examples:
  - message: 'constraints not satisfiable: no operators found in package a in the catalog referenced by subscription a'

- id: catalog-not-found
  kind: Subscription
  message: 'no operators found from catalog (?P<catalog>\S+)|targeted catalogsource (?P<target>\S+) missing'
  says: cannot be resolved
  detail: the catalog {catalog}{target} is missing or empty
  means: The Subscription names a catalog that does not exist, or that its namespace cannot see.
  look: oc get catalogsource -A
  fix: Correct spec.source and spec.sourceNamespace, or create the catalog.
  examples:
  - message: 'constraints not satisfiable: no operators found from catalog b in namespace c referenced by subscription a'

- id: two-providers
  kind: Subscription
  message: 'originate from package (?P<package>[^\s,]+)|provide (?P<api>\w+) \('
  says: cannot be resolved
  detail: two operators in the namespace would provide {package}{api}
  means: A namespace can have one version of a package, and one owner of an API. Two Subscriptions, or a leftover CSV, ask for two.
  look: oc get subscription,csv -n {namespace}
  fix: Remove the Subscription or the CSV that you do not want.
  examples:
  - message: 'constraints not satisfiable: @existing/n//a.v1 and c/m/stable/a.v2 originate from package a'

- id: dependency-missing
  kind: Subscription
  message: 'bundle (?P<bundle>\S+) requires an operator (?P<need>with package: [^,]+|providing an API with [^,]+, [^,]+, kind: \w+)'
  says: cannot be resolved
  detail: '{bundle} needs an operator {need}'
  means: No catalog that the namespace can see offers that dependency in a version that fits.
  look: oc get packagemanifest -n openshift-marketplace
  fix: Add or mirror the dependency, or move its own Subscription to a channel that has the version.
  examples:
  - message: 'constraints not satisfiable: bundle a.v1 requires an operator with package: b and with version in range: >=2.0.0, subscription a exists'

- id: constraints-not-satisfiable
  kind: Subscription
  message: constraints not satisfiable
  says: cannot be resolved
  detail: no set of versions meets all that the namespace asks for
  means: OLM resolves all Subscriptions of a namespace together. The statements in the message cannot all hold, and the one at fault may be another operator's.
  look: oc get subscription,csv -n {namespace}
  fix: Change or remove one of the Subscriptions or CSVs that the message names.
  examples:
  - message: 'constraints not satisfiable: subscription a exists, subscription a requires c/m/stable/a.v2'

- id: bundle-not-unpacked
  kind: [Subscription, InstallPlan]
  message: (?i)bundle unpacking failed|Job was active longer than specified deadline
  detail: its bundle could not be unpacked
  means: The job that pulls and unpacks the operator's bundle did not finish, most often because the image cannot be pulled.
  look: oc get job,pod -n openshift-marketplace
  fix: Make the bundle's image reachable. Then delete the failed job and its config map, so that OLM tries again.
  examples:
  - message: 'bundle unpacking failed. Reason: DeadlineExceeded, and Message: Job was active longer than specified deadline'

- id: existing-objects-invalid
  kind: [Subscription, InstallPlan]
  message: error validating existing CRs|risk of data loss updating
  says: has failed
  detail: objects that exist do not fit the operator's new CustomResourceDefinition
  means: OLM does not apply a definition that would make stored objects invalid, or drop their version. The old operator keeps running.
  look: oc get installplan -n {namespace} -o yaml
  fix: Correct or migrate the objects that the message names. Then delete the failed InstallPlan, so that OLM makes a new one.
  examples:
  - message: error validating existing CRs against new CRD's schema for "a.example.com"

- id: bundle-uses-removed-api
  kind: [Subscription, InstallPlan]
  message: api-server resource not found installing
  says: has failed
  detail: the bundle uses an API that the cluster does not have
  means: This version of the operator was made for an older Kubernetes, or needs another operator that is not installed.
  look: oc api-resources
  fix: Subscribe to a version of the operator that supports this cluster, and delete the failed InstallPlan.
  examples:
  - message: 'api-server resource not found installing CustomResourceDefinition a.example.com'

- id: plan-needs-approval
  kind: [Subscription, InstallPlan]
  reason: RequiresApproval
  says: waits for approval
  means: A Subscription in the namespace has manual approval, which then holds for all of them.
  look: oc get installplan -n {namespace}
  fix: Read the plan, and set its spec.approved to true.
  examples: [{reason: RequiresApproval}]

- id: operator-group-wrong
  kind: [OperatorGroup, InstallPlan, ClusterServiceVersion, Subscription]
  message: (?i)operator ?group|InstallModeType not supported
  detail: the namespace needs exactly one OperatorGroup that suits the operator
  means: With no group, with two, or with one whose target namespaces the operator does not support, OLM installs nothing.
  look: oc get operatorgroup -n {namespace} -o yaml
  fix: Leave one OperatorGroup in the namespace, with an install mode that the CSV supports and a service account that exists.
  examples:
  - {subject: clusterserviceversion/n/a.v1, message: 'csv created in namespace with multiple operatorgroups, can''t pick one automatically'}

- id: plan-failed
  kind: InstallPlan
  says: has failed
  means: OLM does not retry a failed plan, so the operator is neither installed nor upgraded.
  look: oc describe installplan {name} -n {namespace}
  fix: Mend the error in the message. Then delete the plan, so that OLM makes a new one.
  examples: [{message: something else}]

- id: plan-missing
  kind: Subscription
  reason: ReferencedInstallPlanNotFound
  says: is stuck
  detail: its InstallPlan has been deleted
  means: The Subscription waits for a plan that no longer exists, and OLM makes no new one.
  look: oc get subscription,installplan,csv -n {namespace}
  fix: Save the Subscription, delete it, and create it again.
  examples: [{reason: ReferencedInstallPlanNotFound}]

- id: bundle-unpacking
  kind: Subscription
  message: BundleUnpacking=True
  says: waits for its bundle to be unpacked
  means: A job pulls the bundle's image. That should take a minute or two.
  look: oc get job,pod -n openshift-marketplace
  fix: If it takes longer, mend what keeps that job's pod from running.
  examples: [{message: BundleUnpacking=True}]

- id: nothing-installed
  kind: Subscription
  state: not installed
  says: has installed nothing yet
  means: If it is older than a few minutes, its namespace may lack an OperatorGroup, or OLM's catalog operator may be down.
  look:
  - oc get operatorgroup,installplan,csv -n {namespace}
  - oc logs -n openshift-operator-lifecycle-manager deployment/catalog-operator --tail=100
  fix: See that the namespace has exactly one OperatorGroup, and mend any error in that log.
  examples: [{state: not installed}]

- id: subscription-stuck
  kind: Subscription
  means: OLM does not install or upgrade the operator until this is mended.
  look: oc get subscription,installplan,csv -n {namespace} -o yaml
  fix: Mend the error in the message, or give holdfast the output of that command to go further.
  examples: [{message: something else}]

- id: catalog-invalid
  kind: CatalogSource
  message: SpecInvalidError
  says: is not valid
  means: OLM starts no pod for it.
  look: oc get catalogsource {name} -n {namespace} -o yaml
  fix: Correct the field that the message names.
  examples: [{message: 'problem=SpecInvalidError: image and address unset'}]

- id: catalog-unhealthy
  kind: CatalogSource
  says: does not answer
  means: Its pod is not serving, often because its image cannot be pulled. No Subscription that can see it resolves meanwhile.
  look: oc describe pod -n {namespace} -l olm.catalogSource={name}
  fix: Mend the catalog's image or pull secret, or remove the catalog.
  examples: [{message: state=TRANSIENT_FAILURE}]

- id: csv-requirement-missing
  kind: ClusterServiceVersion
  reason: RequirementsNotMet
  detail: a requirement is missing
  means: OLM waits without end for something that the InstallPlan should have made, or that another operator provides.
  look: oc get csv {name} -n {namespace} -o jsonpath='{.status.requirementStatus}'
  fix: Provide what is missing. If it came with the operator and was deleted, install the operator again.
  examples: [{reason: RequirementsNotMet}]

- id: csv-component-invalid
  kind: ClusterServiceVersion
  reason: InstallComponentFailed
  detail: the API server rejects a part of it
  means: An object in the CSV is not valid, or changes a field that cannot change.
  look: oc describe csv {name} -n {namespace}
  fix: If the message says that a field is immutable, delete that Deployment and OLM makes it anew. Otherwise report it to the operator's authors.
  examples: [{reason: InstallComponentFailed, message: 'install strategy failed: Deployment.apps "a" is invalid'}]

- id: extension-bundle-not-found
  kind: ClusterExtension
  message: no bundles found
  detail: no catalog has a version that it asks for and may move to
  means: The package, the channel or the version is not in any ClusterCatalog, or there is no upgrade edge to it.
  look:
  - oc get clustercatalog
  - oc get clusterextension {name} -o yaml
  fix: See that the catalogs are serving, and ask for a version that they offer. An upgrade needs an edge from the installed version.
  examples: [{message: no bundles found for package "a" matching version "2.0.0"}]

- id: extension-bundle-unsupported
  kind: ClusterExtension
  message: unsupported bundle|not supported|does not support
  detail: OLM v1 cannot install this bundle
  means: The bundle uses a feature that this version of OLM v1 lacks.
  look: oc get clusterextension {name} -o yaml
  fix: Install the operator with a Subscription, or choose a version without that feature.
  examples: [{message: 'unsupported bundle: webhookDefinitions are not supported'}]

# What can happen to the pods of any object

- id: image-cannot-be-pulled
  kind: Pod
  message: ImagePullBackOff|ErrImagePull|InvalidImageName
  says: cannot pull its image
  means: The image does not exist, or the registry, its mirror, the proxy or the pull secret is at fault.
  look: oc describe pod {name} -n {namespace}
  fix: Read the pod's events, and make the image reachable from its node.
  runbook: &podNotReady https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubePodNotReady.md
  examples: [{message: fault=ImagePullBackOff}]

- id: container-crashes
  kind: Pod
  message: CrashLoopBackOff|OOMKilled
  says: keeps crashing
  means: A container exits soon after each start. Its last log says why, unless it was killed for lack of memory.
  look: oc logs {name} -n {namespace} --all-containers --previous
  fix: Mend the error at the end of that log. For OOMKilled, raise the container's memory limit.
  runbook: *podNotReady
  examples: [{message: fault=CrashLoopBackOff}]

- id: volume-ties-pod-to-node
  message: volume node affinity conflict
  follows: [node]
  detail: a pod's volume is tied to a node or a zone that cannot take it
  means: The volume is local to one node, or lies in one zone, and no node there is free.
  look: oc get node -L topology.kubernetes.io/zone
  fix: Bring back or add a node where the volume is.
  examples: [{subject: clusteroperator/monitoring, message: '0/6 nodes are available: 2 node(s) had volume node affinity conflict'}]

- id: pods-cannot-be-scheduled
  message: '\d+/\d+ nodes are available|Unschedulable|cannot be scheduled'
  follows: [node]
  detail: no node can take a pod
  means: Each node is cordoned, tainted, full, or ruled out by the pod's selector or anti-affinity. The message counts the nodes for each reason.
  look:
  - oc get node
  - oc get pod -A --field-selector status.phase=Pending
  fix: Add a node that fits, or uncordon one that was cordoned by hand.
  examples:
  - {subject: clusteroperator/ingress, message: 'Pod "router-1" cannot be scheduled: 0/5 nodes are available: 2 node(s) didn''t have free ports'}

- id: quota-exceeded
  message: exceeded quota
  detail: a resource quota refuses its pods
  means: A rollout needs room for a new pod beside the old ones.
  look: oc get resourcequota -A
  fix: Raise the quota, or free some of it.
  examples: [{subject: deployment/shop/web, message: 'pods "web-1" is forbidden: exceeded quota: compute'}]

- id: security-constraint-refuses
  message: unable to validate against any security context constraint|violates PodSecurity|runAsNonRoot
  detail: the security policy refuses its pods
  means: The pod asks for more than it is allowed, or a default SecurityContextConstraints object was changed.
  look: oc get securitycontextconstraints
  fix: Undo changes to the default constraints, or grant the workload the one that it needs.
  examples: [{subject: deployment/shop/web, message: 'pods "web-1" is forbidden: unable to validate against any security context constraint'}]

# Cluster operators

- id: certificate-expired
  message: 'x509: certificate has expired'
  follows: [certificate-expired]
  detail: a certificate has expired, or a clock is wrong
  means: A TLS connection fails on the certificate's dates. A custom ingress or API certificate is not renewed by the cluster.
  look:
  - oc get ingresscontroller default -n openshift-ingress-operator -o yaml
  - oc get certificatesigningrequest
  fix: Renew the certificate of the host in the message. After a long shutdown, check and approve the pending requests.
  examples: [{subject: clusteroperator/console, message: 'x509: certificate has expired or is not yet valid'}]

- id: certificate-not-trusted
  message: 'x509: certificate (?:signed by unknown authority|is valid for)'
  follows: [certificate-not-trusted]
  detail: a certificate is not trusted
  means: A custom certificate or a proxy is signed by an authority that the cluster does not know, or is for another name.
  look: oc get proxy cluster -o yaml
  fix: Add the authority to the bundle that the proxy's spec.trustedCA names, or issue the certificate for the right names.
  examples: [{subject: clusteroperator/authentication, message: 'x509: certificate signed by unknown authority'}]

- id: route-unreachable
  kind: ClusterOperator
  names: [authentication, console]
  message: OAuthServerRouteEndpointAccessibleController|RouteHealth
  follows: [ingress, dns, network]
  detail: its route cannot be reached
  means: The operator calls its own route through the applications' DNS name, the load balancer and the router, and one of them fails.
  look:
  - oc get clusteroperator ingress dns network
  - oc get pod -n openshift-ingress -o wide
  fix: Mend ingress first. Then check the wildcard DNS record, the load balancer and the proxy's noProxy list.
  runbook: &down https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/ClusterOperatorDown.md
  examples: [{subject: clusteroperator/console, message: 'RouteHealthAvailable: failed to GET route: EOF'}]

- id: ingress-canary-fails
  kind: ClusterOperator
  names: [ingress]
  message: CanaryChecksSucceeding=False
  follows: [dns, network, node, certificate-expired, certificate-not-trusted]
  detail: its test route cannot be reached
  means: Traffic to the applications' DNS name does not arrive at the routers.
  look: oc get pod,service -n openshift-ingress -o wide
  fix: Check the wildcard DNS record, and that the load balancer points at the nodes on which the routers now run.
  runbook: *degraded
  examples: [{message: 'DegradedConditions: CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures)'}]

- id: etcd-database-full
  message: database space exceeded
  follows: [etcd-database-full]
  detail: etcd's database is full
  means: etcd refuses all writes, so the cluster can change nothing.
  look: oc get pod -n openshift-etcd -o wide
  fix: Follow the runbook at once. It compacts and defragments the database, and clears the alarm.
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdDatabaseQuotaLowSpace.md
  examples: [{subject: clusteroperator/etcd, message: 'etcdserver: mvcc: database space exceeded'}]

- id: etcd-quorum-lost
  kind: ClusterOperator
  names: [etcd]
  reason: NoQuorum
  follows: [node]
  detail: it has lost its quorum
  means: Most of its members are down, so the cluster can change nothing.
  look: oc get node -l node-role.kubernetes.io/master
  fix: Bring back the control-plane nodes. If they are lost, restore etcd from a backup, with support's help.
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdInsufficientMembers.md
  examples: [{reason: EtcdMembers_NoQuorum}]

- id: garbage-collector-lacks-monitoring
  kind: ClusterOperator
  names: [kube-controller-manager]
  message: 'GarbageCollectorDegraded: .*(?:thanos-querier|error fetching rules|error querying alerts)'
  follows: [monitoring, dns, network]
  detail: it cannot ask the monitoring stack for alerts
  means: It only reports that monitoring does not answer. The garbage collector itself probably works.
  look: oc get pod -n openshift-monitoring
  fix: Mend monitoring, and this clears by itself.
  examples: [{message: 'GarbageCollectorDegraded: error fetching rules: Get "https://thanos-querier.openshift-monitoring.svc:9091"'}]

- id: vcenter-refuses-login
  kind: ClusterOperator
  message: incorrect user name or password
  follows: [vcenter-refuses-login]
  detail: vCenter refuses the cluster's login
  means: The password in the secret vsphere-creds has changed or expired.
  look: oc describe secret vsphere-creds -n kube-system
  fix: Put the current credentials into that secret.
  runbook: *degraded
  examples: [{subject: clusteroperator/storage, message: 'ServerFaultCode: Cannot complete login due to an incorrect user name or password.'}]

- id: etcd-member-unhealthy
  kind: ClusterOperator
  names: [etcd]
  message: members are available|quorum
  follows: [node]
  detail: a member is unhealthy
  means: One more lost member would stop the cluster, so no other control-plane node is updated meanwhile.
  look: oc get pod -n openshift-etcd -o wide
  fix: Bring back that member's node, or replace the member. Do not restart another control-plane node first.
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdMembersDown.md
  examples: [{message: 'EtcdMembersDegraded: 2 of 3 members are available, master-1 is unhealthy'}]

- id: static-pod-fails
  kind: ClusterOperator
  message: StaticPodsDegraded|NodeInstallerDegraded|MissingStaticPodControllerDegraded|GuardControllerDegraded
  follows: [node]
  detail: a static pod does not run at its new revision
  means: The new revision was not installed on a control-plane node, or its pod does not start there.
  look: oc get pod -n openshift-{name} -o wide
  fix: Read the log of the installer or the container that the message names, and that node's kubelet log.
  runbook: *degraded
  examples: [{subject: clusteroperator/kube-apiserver, message: 'NodeInstallerDegraded: 1 nodes are failing on revision 9'}]

- id: registry-storage-missing
  kind: ClusterOperator
  names: [image-registry]
  message: (?i)storage backend not configured|unable to sync storage|StorageNotConfigured
  detail: its storage is not usable
  means: The registry has no storage, or cannot reach it.
  look: oc get configs.imageregistry.operator.openshift.io cluster -o yaml
  fix: Give it storage and credentials that work, or set its managementState to Removed if you do not use it.
  runbook: *down
  examples: [{message: 'Error: storage backend not configured'}]

- id: image-pruner-fails
  kind: ClusterOperator
  names: [image-registry]
  message: 'ImagePrunerDegraded: Job has reached'
  detail: its pruning job has failed
  means: The last job failed, and the operator stays Degraded until one succeeds.
  look: oc get job,pod -n openshift-image-registry
  fix: Mend the error in that job's log, and delete the failed job.
  runbook: *degraded
  examples: [{message: 'ImagePrunerDegraded: Job has reached the specified backoff limit'}]

- id: samples-import-fails
  kind: ClusterOperator
  names: [openshift-samples]
  message: (?i)image import failures|FailedImageImports
  detail: it cannot import its image streams
  means: The cluster cannot reach the registry that has the samples.
  look: oc get configs.samples.operator.openshift.io cluster -o yaml
  fix: Mirror the samples, skip those image streams, or set its managementState to Removed.
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-openshift-apiserver-operator/ImageStreamImportFailed.md
  examples: [{message: 'Samples installed at 4.20.1, with image import failures for these imagestreams: java'}]

- id: monitoring-config-invalid
  kind: ClusterOperator
  names: [monitoring]
  message: (?i)could not be parsed|error unmarshaling|InvalidConfiguration
  detail: its configuration is not valid
  means: The config map has a mistake, or a key that the new version refuses.
  look: oc get configmap cluster-monitoring-config -n openshift-monitoring -o yaml
  fix: Correct the key that the message names.
  runbook: *down
  examples: [{message: 'the Cluster Monitoring ConfigMap could not be parsed: error unmarshaling JSON: unknown field "grafana"'}]

- id: insights-service-fails
  kind: ClusterOperator
  names: [insights]
  message: 'server reported unexpected error code: 5\d\d'
  detail: it cannot send its reports
  means: Red Hat's service answers with an error of its own, so the fault is probably not in this cluster.
  look: oc logs -n openshift-insights deployment/insights-operator --tail=100
  fix: Wait for the service to recover. If an upgrade cannot wait, turn remote health reporting off meanwhile.
  runbook: *degraded
  examples: [{message: 'Unable to report: gateway server reported unexpected error code: 500'}]

- id: insights-cannot-report
  kind: ClusterOperator
  names: [insights]
  message: (?i)unable to report|unable to build request|not allowed
  detail: it cannot send its reports
  means: The cluster cannot reach Red Hat's service, or its token is refused.
  look: oc logs -n openshift-insights deployment/insights-operator --tail=100
  fix: Open the way through the proxy, renew the pull secret, or turn remote health reporting off.
  runbook: *degraded
  examples: [{message: 'Unable to report: unable to build request to connect to Insights server'}]

- id: cloud-credentials-fail
  kind: ClusterOperator
  message: credentials requests are failing to sync|InvalidClientTokenId|invalid_client
  detail: the cloud refuses its credentials
  means: The credentials have expired, or lack a permission that the new release needs.
  look: oc get credentialsrequest -n openshift-cloud-credential-operator -o yaml
  fix: Renew the credentials, or grant what the failing request asks for.
  runbook: *degraded
  examples: [{subject: clusteroperator/cloud-credential, message: 1 of 6 credentials requests are failing to sync.}]

- id: operator-pod-crashes
  kind: ClusterOperator
  message: '"(?P<podNamespace>[\w-]+)/[\w.-]+" .* pod (?P<pod>\S+) is in CrashLoopBackOff'
  detail: its pod {pod} keeps crashing
  means: A container of that pod exits soon after each start.
  look: oc logs {pod} -n {podNamespace} --all-containers --previous
  fix: Mend the error at the end of that log, or report it to the component {component}.
  runbook: *degraded
  examples:
  - {subject: clusteroperator/network, message: 'DaemonSet "openshift-multus/multus" rollout is not making progress - pod multus-x2k7p is in CrashLoopBackOff State'}

- id: operator-pods-missing
  kind: ClusterOperator
  message: '(?i)daemonset .*(?:not ready|not available|not making progress|is awaiting)|waiting for daemonset|DNS default is degraded|requested instances are unavailable|available replica|DeploymentAvailable=False|minimum availability|unavailable replicas'
  follows: [node]
  detail: some of its pods do not run
  means: One of its workloads has too few ready pods. A node that is down or cordoned is a common reason.
  look:
  - oc get node
  - &operatorPods 'oc get pod -n {operatorNamespace} -o wide'
  fix: Bring back the node, or mend the pod that does not start.
  runbook: *degraded
  examples: [{subject: clusteroperator/network, message: 'DaemonSet "openshift-multus/multus" rollout is not making progress'}]

- id: operator-unavailable
  kind: ClusterOperator
  state: Available=|not available
  means: A part of the cluster does not work, and no upgrade gets past this operator.
  look:
  - oc describe clusteroperator {name}
  - *operatorPods
  fix: Mend the error at the end of the message. If it names nothing of yours, report it to the component {component} with a must-gather.
  runbook: *down
  examples: [{subject: clusteroperator/dns, state: Available=False}]

- id: operator-degraded
  kind: ClusterOperator
  state: Degraded=True|degraded
  means: It works with less quality than it should, and no upgrade gets past it.
  look:
  - oc describe clusteroperator {name}
  - *operatorPods
  fix: Mend the error at the end of the message. If it names nothing of yours, report it to the component {component} with a must-gather.
  runbook: *degraded
  examples: [{subject: clusteroperator/dns, state: Degraded=True}]

- id: operator-not-recorded
  kind: ClusterOperator
  state: has no state on record
  says: has not finished, the CVO says
  means: The inputs do not show why.
  look: oc get clusterversion,clusteroperator,machineconfigpool,node -o yaml
  fix: Give holdfast the output of that command, or a must-gather.
  examples: [{state: has no state on record}]

- id: machine-config-stalled
  kind: ClusterOperator
  names: [machine-config]
  longerThan: 90m
  says: has stalled
  detail: it has not finished after {age}
  means: It should be done in 90 minutes. It waits for the control-plane nodes to drain and reboot.
  look:
  - oc get machineconfigpool,node
  - *controllerLog
  fix: Find the node that is cordoned or not ready, and mend what holds it.
  examples: [{state: Progressing=True, age: 91m}]

- id: machine-config-rolls-out
  kind: ClusterOperator
  names: [machine-config]
  means: It drains and reboots the control-plane nodes one by one, which may take 90 minutes.
  look: oc get machineconfigpool,node
  examples: [{state: Progressing=True, age: 90m}]

- id: operator-stalled
  kind: ClusterOperator
  longerThan: 45m
  says: has stalled
  detail: it has not finished after {age}
  means: An operator should reach its new version in 20 minutes, unless the cluster has hundreds of nodes.
  look:
  - oc describe clusteroperator {name}
  - *operatorPods
  fix: Find its pod that does not start, or read the operator's log for what it waits on.
  examples: [{subject: clusteroperator/dns, state: Progressing=True, age: 46m}]

- id: operator-slow
  kind: ClusterOperator
  longerThan: 20m
  says: is slow
  detail: it has not finished after {age}
  means: An operator should reach its new version in 20 minutes. kube-apiserver, or one in a large cluster, may need somewhat longer.
  look: oc describe clusteroperator {name}
  fix: Look again in ten minutes, to see whether its message moves.
  examples: [{subject: clusteroperator/dns, state: Progressing=True, age: 21m}]

- id: csv-not-seen
  kind: ClusterServiceVersion
  state: Absent
  says: has no status
  means: If it is older than a minute, OLM's operator is not working.
  look: oc get pod -n openshift-operator-lifecycle-manager
  fix: Mend what keeps the pod olm-operator from running.
  examples: [{state: in the phase Absent}]

- id: csv-failing
  kind: ClusterServiceVersion
  means: The operator's Deployment does not become ready, or something that it needs is gone.
  look:
  - oc describe csv {name} -n {namespace}
  - oc get deployment,pod -n {namespace}
  fix: Mend what stops its pods. OLM tries again by itself.
  examples: [{reason: InstallCheckFailed, message: install timeout}]

- id: rollout-deadline-exceeded
  kind: Deployment
  reason: ProgressDeadlineExceeded
  says: has missed its rollout's deadline
  means: Its new pods did not become ready in time. Old pods may still serve.
  look: oc get pod,event -n {namespace}
  fix: Mend what stops the new pods, or go back to the previous version.
  runbook: https://github.com/openshift/runbooks/blob/master/alerts/cluster-monitoring-operator/KubeDeploymentReplicasMismatch.md
  examples: [{reason: ProgressDeadlineExceeded}]

- id: object-unhealthy
  state: Unhealthy|unready|stuck|in doubt
  look: oc describe {kind} {name} -n {namespace}
  fix: Mend what its events, or the log of its controller, show.
  examples: [{subject: kafka/shop/events, state: Unhealthy}]

# Faults that are over, by the rule that they broke

- id: progressing-in-node-update
  rules: [co-quiet-during-mco, co-quiet-in-disruption, origin-quiet-during-mco]
  means: It reported a rollout while nodes were being updated, when at most its pods were moving. That misleads administrators, and harms no workload.
  fix: &report Report it to the component {component}. To excuse it until it is fixed, run `holdfast rules suggest` on the same inputs.
  examples: [{subject: clusteroperator/dns, rule: co-quiet-during-mco}]

- id: outage-on-the-way
  rules: [co-available, origin-available]
  means: It has recovered. An operator should stay Available throughout an upgrade, so either it had an outage or it reported one too readily.
  fix: *report
  examples: [{subject: clusteroperator/dns, rule: co-available}]

- id: degraded-on-the-way
  rules: [co-not-degraded, origin-degraded]
  means: It has recovered. Degraded is for lasting faults, and holds up an upgrade while it is True.
  fix: *report
  examples: [{subject: clusteroperator/dns, rule: co-not-degraded}]

- id: csv-failed-on-the-way
  rules: [csv-steady-in-disruption, csv-no-hot-loop, csv-settles]
  means: OLM marked the operator as failed and installed it again, and it has recovered since.
  look: oc get csv {name} -n {namespace} -o yaml
  fix: If its pods were only moving, report it to OLM. Otherwise the message names what the operator's authors must mend.
  examples: [{subject: clusterserviceversion/n/a.v1, rule: csv-no-hot-loop}]
