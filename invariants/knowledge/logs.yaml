# The errors that holdfast reads from the logs of the CVO and of the machine-config controller and daemon.
# causes.yaml says what they mean. This is not a rule file.

# An error counts if it was last logged this shortly before the log's end, and before the capture.
currentFor: 15m
# Evictions fail briefly in every drain. In a whole log, an error is a cause by itself only if it has lasted this long.
lastingAfter: 5m
# With more lines than this, a text is a whole log. Otherwise someone picked its lines, and all of them count.
linesOfWholeLog: 100

# The node that a line is about, if it names one.
node: '\] node ([^\s:]++): '

# A line that has the text in `contains` is searched with `pattern`. The group `name`, with `namespace`, names what
# the error is about, and `error` is its message. An earlier row's message outranks a later one's.
# A row with `ends` shows that the error is over.
errors:
- kind: Pod
  contains: when evicting pod
  pattern: '(?<error>error when evicting pods?[/ ]"(?<name>[^"]++)"(?: -n "(?<namespace>[^"]++)")? \(will retry after \w++\): .++)'
- kind: Pod
  contains: when evicting pod
  pattern: '(?<error>error when evicting pods?[/ ]"(?<name>[^"]++)"(?: -n "(?<namespace>[^"]++)")?: [^,\]]++)'
- kind: Pod
  contains: when waiting for pod
  pattern: '(?<error>error when waiting for pod "(?<name>[^"]++)"(?: in namespace "(?<namespace>[^"]++)")? [^,\]]++)'
- kind: Pod
  contains: Evicted pod
  pattern: 'Evicted pod (?<namespace>[^\s/]++)/(?<name>\S++)'
  ends: true
- kind: Node
  contains: Marking Degraded due to
  pattern: 'Marking Degraded due to: (?<error>.++)'
- kind: Node
  contains: Marking Unreconcilable due to
  pattern: 'Marking (?<error>Unreconcilable due to: .++)'
- kind: Node
  contains: Validated on-disk state
  pattern: Validated on-disk state
  ends: true
- kind: ClusterVersion
  contains: error running apply for
  pattern: '(?<error>error running apply for (?<name>[a-z]++ "[^"]++") .+?)(?:" logger=.*+)?$'
- kind: ClusterVersion
  contains: Done syncing for
  pattern: 'Done syncing for (?<name>[a-z]++ "[^"]++")'
  ends: true
