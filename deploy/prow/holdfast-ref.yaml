# A step for ci-operator's registry. Put it last among a workflow's post steps.
ref:
  as: holdfast
  from: holdfast # The image that you built from the Containerfile, under base_images.
  commands: holdfast-commands.sh
  resources:
    requests:
      cpu: 500m
      memory: 300Mi
  env:
  - name: HOLDFAST_IF_PRIVATE
    default: skip
    documentation: >-
      A private bucket cannot be read. With `skip` the step says so and succeeds, and with `fail` it
      says so and fails.
  documentation: >-
    Judges the upgrade from what the job's earlier steps have uploaded. If it fails, so does the job.
    Spyglass shows its JUnit and its summary. Sippy imports only the suites on its list, and `holdfast`
    is not one.
