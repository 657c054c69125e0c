# The conventions by which an object of any kind shows its health. docs/kinds.md has the order in which
# they apply, and kinds.yaml the kinds that break them. This is not a rule file.

# An object that is not ready may be Progressing for this long. It is a Deployment's default deadline.
unreadyForAtMost: 10m

# What a condition's type means. The first expression that matches the whole type counts.
types:
  # It should not be True. A type such as NoErrors is the opposite, and does not count.
  bad: '(?!No[A-Z])(.*(Failed|Failures?|Failing|Errors?|Errored|Degraded|Unhealthy|Unavailable|Unreachable|Unschedulable|Stalled|Stuck|NotReady|NotFound|Missing|Invalid|Mismatch|Misconfigured|Conflicted|Denied|Rejected|Aborted|Expired|Exceeded|Pressure|Problem|Deadlock|Broken)|(Invalid|Error|Failed|Failure|Unsupported|Orphan|NonStructural).*|Fallback)'
  # It sums up the object. If one is True, a `good` condition that is False is only a detail.
  summary: Ready|Available|Healthy|Succeeded
  # It must be True, whatever the summary says.
  required: Synced|Reconciled|Established|NamesAccepted|Accepted|Admitted|Programmed|ResolvedRefs|Installed|Valid
  # It should be True.
  good: '.*(Ready|Available|Healthy|Succeeded|Successful|Success|Completed?|Synced|InSync|Synchronized|Reconciled|Established|Deployed|Installed|Applied|UpToDate|Programmed|Valid|Validated|Provisioned|Accepted|Admitted|Bound|Connected|Compliant|Released)'
  # True means that someone has paused the object.
  paused: '.*(Paused|Suspended|[Hh]ibernat(ed|ing|ion))'
  # True shows health, and False is no fault.
  active: '.*(Running|Active)|Approved|Promoted'
  # True means that work is under way.
  progress: '.*([Pp]rogress(ing)?|Pending|Waiting|RollingUpdate|RollingOut|(Creat|Updat|Upgrad|Install|Provision|Deploy|Start|Restart|Reconcil|Scal|Delet|Terminat|Issu|Process|Restor|Migrat|Initializ|Unpack|Resiz)ing)|Scaling(Up|Down)'

# What is searched for in a condition's reason, and in a phase or a state.
words:
  failure: '(?<![Nn]o|[Nn]o[ _-]|Not|Without)((?i:fail(?!over)|error|exception|invalid|degraded|unhealthy|timeout|timed ?out|exceeded|abort|denied|rejected|forbidden|unauthorized|backoff|crash)|(?<![Ii]n)[Ss]talled|Err(?![a-z])|_ERR$)'
  # These name a failure only as a whole phase or state.
  failedState: '(?i)^(red|lost|evicted|broken|offline|down|unavailable|not[ _-]?ready|non[ _-]?compliant|oomkilled|unrecoverable)$'
  progress: '(?i)progress|pending|waiting|retrying|^init$|^yellow$|^InstallReady$|^Scheduled$|(creat|updat|upgrad|install|provision|deploy|start|reconcil|scal|roll|delet|terminat|issu|process|restor|migrat|replac|build|configur|sync|apply|connect|promot|bootstrapp|initiali[sz]|schedul|prepar)ing'
  # Progressing=True with such a reason is a rollout that has ended.
  done: (?<!Not|Un)(Available|Succeeded|Success|Complete|Running|Finished)
  stopped: '(?i)(?<!un|not)(paused|suspended|stopped|hibernat)|ScalingDisabled|NoTraffic|WaitForFirstConsumer'
  # A condition of such a type that is True stops the object, where a pause only stops its controller.
  asleep: '(?i)hibernat'
  goodState: '(?i)^(ready|healthy|running|active|available|bound|succeeded|successful|success|completed?|deployed|installed|provisioned|established|synced|reconciled|online|connected|compliant|valid|ok|green)$'

# The signals whose values are read as a phase is. kinds.yaml has their fields.
stateSignals: [phase, state, reportedHealth]

# Fields of a status that describe the object's parts, such as a pod's containers or a route's gateways.
# A part that has a bad condition, or a failure under one of these keys, gives the signal `fault`.
partsIn: [containerStatuses, initContainerStatuses, parents, ancestors, listeners, ingress, aggregatedStatus, lastOperation,
  operationState, ceph, connectorStatus]
stateKeysOfParts: [state, waiting, reason, health, status, phase, connector, tasks]
# Fields of a status that have text only if something has failed. They give `fault` too.
errorFields: [failureMessage, failureReason, errorMessage, error]
