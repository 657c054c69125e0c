#!/bin/bash
# A step cannot see the files of earlier steps, so it reads them from the bucket.
set -euo pipefail

run=logs/$JOB_NAME/$BUILD_ID
if [[ $JOB_TYPE == presubmit ]]; then
  run=pr-logs/pull/${REPO_OWNER}_$REPO_NAME/$PULL_NUMBER/$JOB_NAME/$BUILD_ID
fi
holdfast check "gs://test-platform-results-public/$run" --junit-flakes \
  --report "$ARTIFACT_DIR/junit_holdfast.xml" --report "$ARTIFACT_DIR/holdfast.html"
