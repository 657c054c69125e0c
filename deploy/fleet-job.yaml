# Judges the runs in /data/runs in 8 shards. Set the image to one that has holdfast on its PATH, and
# the claim to a volume that all pods can write. When the job is complete, merge with:
#   holdfast fleet /data/results
apiVersion: batch/v1
kind: Job
metadata:
  name: holdfast-fleet
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  template:
    spec:
      restartPolicy: OnFailure
      containers:
      - name: shard
        image: registry.example.test/holdfast:latest
        command: [sh, -c]
        # A failed or damaged run is a result. Only a crash, or saving nothing, fails the pod.
        args:
        - |
          holdfast fleet /data/runs --shard "$JOB_COMPLETION_INDEX/8" --save /data/results > /tmp/report.txt
          [ $? -le 3 ] && [ -s /tmp/report.txt ]
        resources:
          requests: {cpu: '2', memory: 1Gi}
        volumeMounts:
        - {name: data, mountPath: /data}
      volumes:
      - name: data
        persistentVolumeClaim: {claimName: holdfast-data}
