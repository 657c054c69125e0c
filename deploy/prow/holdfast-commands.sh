#!/bin/bash
# A step cannot see the files of earlier steps, so it reads them from the bucket.
set -euo pipefail

public_bucket=test-platform-results-public
junit=$ARTIFACT_DIR/junit_holdfast.xml

# One setting of the job's gcs_configuration, or else a default. The image has no jq.
setting() {
  local spec=${JOB_SPEC:-} pattern="\"$1\": *\"([^\"]+)\""
  if [[ ${spec#*\"gcs_configuration\":} =~ $pattern ]]; then
    echo "${BASH_REMATCH[1]}"
  else
    echo "$2"
  fi
}

# Prow leaves the default repository, and with the legacy strategy its org, out of the path.
repository_folder() {
  local strategy folder=${REPO_OWNER}_${REPO_NAME//\//_}/
  strategy=$(setting path_strategy single)
  if [[ $strategy != explicit && $REPO_OWNER == "$(setting default_org openshift)" ]]; then
    if [[ $REPO_NAME == "$(setting default_repo origin)" ]]; then
      folder=
    elif [[ $strategy == legacy ]]; then
      folder=$REPO_NAME/
    fi
  fi
  echo "$folder"
}

case $JOB_TYPE in
  periodic | postsubmit) folder=logs ;;
  batch) folder=pr-logs/pull/batch ;;
  # A rehearsal is a presubmit of openshift/release.
  presubmit) folder=pr-logs/pull/$(repository_folder)$PULL_NUMBER ;;
  *)
    echo "holdfast: the folder of a job of the type '$JOB_TYPE' is not known" >&2
    exit 2
    ;;
esac
bucket=$(setting bucket "$public_bucket")
bucket=${bucket#gs://}
link=gs://$bucket/$folder/$JOB_NAME/$BUILD_ID

errors=$(mktemp)
trap 'rm -f "$errors"' EXIT
status=0
holdfast check "$link" --junit-flakes --report "$junit" --report "$ARTIFACT_DIR/holdfast.html" \
  2>"$errors" || status=$?

# If the public bucket itself refuses, that is a fault, which must not turn every job green.
if ((status != 2)) || [[ $bucket == "$public_bucket" ]] ||
  ! grep -qF "$link: the bucket is private" "$errors"; then
  cat "$errors" >&2
  exit "$status"
fi

why="The upgrade was NOT judged: this job writes to the private bucket $bucket, and holdfast sends no login."
if [[ ${HOLDFAST_IF_PRIVATE:-skip} == skip ]]; then
  result=skipped status=0
else
  result=failure
fi
echo "holdfast: $why Download the run, and give its folder to 'holdfast check'." >&2
cat >"$junit" <<XML
<testsuite name="holdfast" tests="1">
  <testcase name="the inputs can be judged"><$result message="$why"/></testcase>
</testsuite>
XML
exit "$status"
