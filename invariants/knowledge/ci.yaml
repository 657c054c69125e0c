# Where OpenShift CI stores a job's files, and what it names them. This is not a rule file.
# It is loaded only for links and for `fleet`.

# CI's public bucket, and its earlier names, which old links still contain.
bucket: test-platform-results-public
formerBuckets: [test-platform-results, origin-ci-test]
# The page of a run is at this address, followed by its bucket and its path.
viewer: https://prow.ci.openshift.org/view/gs/

# The whole name of a job that runs no cluster, and only sums up several runs of another job.
aggregatedJob: '.*aggregat(ed|or).*'

# The files that are downloaded for a link. Each regular expression matches the end of a path, from a
# slash on, and the file may have .gz added. `^` anchors it to the job's top folder.
downloads:
  # Each of these holds all changes of one monitor run. A later one is read only if the earlier ones
  # are missing or incomplete.
  intervals: ['e2e-events_[^/]*\.json', 'events_used_for_junits_[^/]*\.json']

  # If some monitor run has no complete interval file, `monitorText` is read. Then `testLogs`, `charts`
  # and `stepLogs` are tried in that order, until one covers a monitor run. Last comes `largeObjects`.
  monitorText: 'openshift-tests-monitor_[^/]*\.txt'
  testLogs: ['(?!gather|ipi-|upi-)[^/]*(test|upgrade|conformance)[^/]*/build-log\.txt', '^build-log\.txt']
  charts: ['e2e-timelines_everything_[^/]*\.json', 'e2e-timelines_operators_[^/]*\.json']
  stepLogs: ['(?!gather|ipi-|upi-)[^/]+/build-log\.txt']
  # A complete interval file already contains what these would add.
  largeObjects: '[^/]*gather-extra/(artifacts/)?(events|pods|deployments)\.json'

  # These two are always read. Like `intervals`, `monitorText` and `charts`, each monitor run writes one.
  summaries: ['cluster-data_[^/]*\.json', 'e2e-monitor-tests_[^/]*\.xml']
  # The cluster's final state is always read.
  objects:
  - '[^/]*gather-extra/(artifacts/)?(clusteroperators|clusterversions?|clusterserviceversions|infrastructures|machineconfigpools|nodes)\.json'
  # gather-extra also has the Infrastructure among other settings, and in the folder of an `oc adm inspect`.
  - '[^/]*gather-extra/(artifacts/)?(config-resources\.json|inspect/cluster-scoped-resources/config\.openshift\.io/infrastructures(/cluster)?\.yaml)'

  # What the job says of its own failure is always read, and `testResults` if that names a failed step.
  jobResults: ['^artifacts/junit_operator\.xml', 'junit-aggregated\.xml']
  testResults: 'junit_(e2e|upgrade|install)[^/]*\.xml'

  # Read with --with-must-gather. All names but the first are those of HyperShift's jobs.
  mustGather: '((must-gather|hypershift-dump|hostedcluster)[^/]*|dump-management-cluster/(artifacts/)?artifacts)\.(tar|tgz)'

# How `fleet` tells the folder of one run from a folder of runs. Each regular expression matches a whole name.
runFolders:
  # A folder that contains one of these is one CI job or one dump.
  marker: 'artifacts|(prowjob|started|finished)\.json|build-log\.txt(\.gz)?|timestamp|cluster-scoped-resources|namespaces|config|clusteroperators\.json|cluster-data_.*'
  # So is a folder with interval files, if their names have at most `maxMonitorRuns` different timestamps.
  intervalFile: '(e2e-events|events_used_for_junits|e2e-timelines_\w+)_\d{8}-\d{6}\..*'
  maxMonitorRuns: 4
  # A file or folder with such a name counts as a run only if it contains evidence.
  unlikelyRun: '\..*|LICENSE.*|README.*|(?i:notes?)\..*|.*\.(md|tsv)'
