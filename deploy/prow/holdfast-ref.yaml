# A step for ci-operator's registry. Put it last among a workflow's post steps.
ref:
  as: holdfast
  from: holdfast # The image that you built from the Containerfile, under base_images.
  commands: holdfast-commands.sh
  resources:
    requests:
      cpu: 500m
      memory: 300Mi
  documentation: Judges the upgrade from what the job's earlier steps have uploaded.
