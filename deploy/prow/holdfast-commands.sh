#!/bin/bash
# A step cannot see the files of earlier steps, so it reads them from the bucket.
set -euo pipefail

public_bucket=test-platform-results-public
junit=$ARTIFACT_DIR/junit_holdfast.xml
report=$ARTIFACT_DIR/holdfast.html
summary_lines=40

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

# Spyglass decodes a page's entities once, so &lt; would become markup there. A comment after each
# < and & keeps them from starting a tag or an entity, however often the page is decoded.
as_text() {
  sed 's/[<&]/&<!---->/g'
}

# Writes the page that Spyglass shows: a title, standard input as text, and a link to the report.
# Spyglass takes the title for markup, so it must never hold text from a cluster.
write_summary() {
  local address=https://gcs.ci.openshift.org/gcs/${link#gs://}/artifacts/
  address+=${JOB_NAME_SAFE:+$JOB_NAME_SAFE/holdfast/artifacts/holdfast.html}
  {
    echo '<!DOCTYPE html><html lang="en"><meta charset="utf-8">'
    echo "<title>holdfast: $1</title>"
    echo '<div style="padding: 1em; background: #fff; color: #1b2027; font: 14px sans-serif">'
    if [[ -f $report ]]; then
      echo "<a href=\"${address//[^[:alnum:]:\/._+=@-]/_}\" target=\"_blank\">The whole report, with its timeline</a>"
    fi
    echo '<pre style="white-space: pre-wrap; overflow-wrap: anywhere">'
    as_text
    echo '</pre></div></html>'
  } >"$ARTIFACT_DIR/custom-link-holdfast.html"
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
text=$(mktemp)
trap 'rm -f "$errors" "$text"' EXIT
status=0
holdfast check "$link" --junit-flakes --report "$junit" --report "$report" >"$text" 2>"$errors" ||
  status=$?
cat "$text"

# If the public bucket itself refuses, that is a fault, which must not turn every job green.
if ((status != 2)) || [[ $bucket == "$public_bucket" ]] ||
  ! grep -qF "$link: the bucket is private" "$errors"; then
  cat "$errors" >&2
  titles=("no rule failed" "a rule failed" "the inputs could not be read whole" "cannot tell")
  sed -e "${summary_lines}a ..." -e "${summary_lines}q" "$errors" "$text" |
    write_summary "${titles[status]:-it failed itself}"
  exit "$status"
fi

why="The upgrade was NOT judged: this job writes to the private bucket $bucket, and holdfast sends no login."
if [[ ${HOLDFAST_IF_PRIVATE:-skip} == skip ]]; then
  result=skipped status=0
else
  result=failure
fi
echo "holdfast: $why Download the run, and give its folder to 'holdfast check'." >&2
write_summary "the upgrade was not judged" <<<"$why"
cat >"$junit" <<XML
<testsuite name="holdfast" tests="1">
  <testcase name="the inputs can be judged"><$result message="$why"/></testcase>
</testsuite>
XML
exit "$status"
