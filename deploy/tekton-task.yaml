# Judges what an earlier task left in a workspace.
apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: holdfast
spec:
  params:
    - name: image
      description: The image that you built from the Containerfile
  workspaces:
    - name: artifacts
  steps:
    - name: check
      image: $(params.image)
      workingDir: $(workspaces.artifacts.path)
      script: |
        #!/bin/sh
        holdfast check .
