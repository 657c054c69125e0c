# Judges a Prow run, and puts the report into the job's summary.
# HOLDFAST_IMAGE is a repository variable: the image that you built from the Containerfile.
name: holdfast
on:
  workflow_dispatch:
    inputs:
      run:
        description: The Prow link of the run
        required: true
jobs:
  check:
    runs-on: ubuntu-latest
    container:
      image: ${{ vars.HOLDFAST_IMAGE }}
      options: --user root
    steps:
      - env:
          RUN: ${{ inputs.run }}
        run: holdfast check "$RUN" --format markdown >>"$GITHUB_STEP_SUMMARY"
