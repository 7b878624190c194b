job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 1
  gpus: 0
  cores: 8
  requestedCores: 1
  metrics: {cpu: 12}
cases:
  - name: a serial job that asked for one core
    matches: true
    advice: >-
      The job asked for 1 core and was given 8 cores, so its CPU use of 12 % is not held against
      it. Slurm may round up to whole cores or nodes, or add cores along with memory or GPUs.
      Nothing needs to change, unless you set --exclusive without needing whole nodes.
  - name: both threads of one core
    job: {cores: 2, metrics: {cpu: 47.5}}
    matches: true
  - name: just under the bound of low-cpu
    job: {metrics: {cpu: 59.9}}
    matches: true
  - name: at that bound there is nothing to explain
    job: {metrics: {cpu: 60}}
    matches: false
  - name: an idle core among busy ones
    job: {metrics: {cpu: 70, cpu-core: 0}}
    matches: true
  - name: it did not use what it asked for
    job: {metrics: {cpu: 5}}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the request is not known
    job: {requestedCores: null}
    matches: false
  - name: nothing was measured
    job: {metrics: null}
    matches: false
