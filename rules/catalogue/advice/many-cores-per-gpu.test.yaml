job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 1
  cores: 32
  gpus: 1
  metrics: {cpu: 60, gpu: 90}
cases:
  - name: 32 cores for one GPU
    matches: true
    advice: >-
      The job had 32 cores for each GPU. If that is more than their share of the node, its other
      GPUs can be left with no cores to run on. Ask for fewer cores if the program can do without
      them.
  - name: just over the bound
    job: {cores: 19}
    matches: true
  - name: at the bound
    job: {cores: 18}
    matches: false
  - name: it kept them busy
    job: {metrics: {cpu: 80, gpu: 90}}
    matches: false
  - name: it hardly used them
    job: {metrics: {cpu: 44, gpu: 90}}
    matches: false
    found: [spare-cores-beside-gpus]
  - name: it is still running
    job: {state: RUNNING}
    matches: false
  - name: it never asked for them
    job: {requestedCores: 8}
    matches: false
  - name: within its share of the node
    job: {allocation: [{node: cn1, nodeCores: 128, nodeGpus: 4}]}
    matches: false
  - name: over its share of the node
    job: {allocation: [{node: cn1, nodeCores: 96, nodeGpus: 8}]}
    matches: true
  - name: no GPUs
    job: {gpus: 0, metrics: null}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the allocation is enough to tell
    job: {metrics: null}
    matches: true
  - name: the GPU count is not known
    job: {gpus: null}
    matches: false
