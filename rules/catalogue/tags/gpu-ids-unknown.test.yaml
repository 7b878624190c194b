job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 1, gpus: 2}
cases:
  - name: no ids
    matches: true
  - name: one id of two
    job: {allocation: [{node: cn1, gpus: 2, gpuIds: ["0"]}]}
    matches: true
  - name: every id
    job: {allocation: [{node: cn1, gpus: 2, gpuIds: ["0", "1"]}]}
    matches: false
  - name: no GPUs
    job: {gpus: 0}
    matches: false
  - name: a waiting job has none yet
    job: {state: PENDING, elapsedSeconds: 0}
    matches: false
  - name: the GPU count is not known
    job: {gpus: null}
    matches: false
