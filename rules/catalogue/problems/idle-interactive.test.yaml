job:
  state: COMPLETED
  elapsedSeconds: 3600
  launchMode: interactive
  cores: 8
  gpus: 0
  metrics: {cpu: 1}
cases:
  - name: an idle session
    matches: true
    advice: >-
      The session held 8 cores for 1 h, and CPU use was 1 %. Ask only for what you will use, leave
      the session when you stop working, and submit long runs with sbatch.
  - name: an idle session with an idle GPU
    job: {gpus: 1, metrics: {cpu: 1, gpu: 0}}
    matches: true
    adviceHas: ["GPU use was 0 %."]
  - name: it idled for days and then failed
    job: {state: FAILED, elapsedSeconds: 259200}
    matches: true
  - name: at every bound
    job: {gpus: 1, metrics: {cpu: 6, cpu-core: 3, gpu: 2}}
    matches: true
  - name: just over the bound for all cores
    job: {metrics: {cpu: 6.1, cpu-core: 0}}
    matches: false
  - name: just over the bound for the least busy core
    job: {metrics: {cpu: 3.1}}
    matches: false
  - name: just over the bound for GPUs
    job: {gpus: 1, metrics: {cpu: 1, gpu: 2.1}}
    matches: false
  - name: unmeasured GPUs that nothing fed
    job: {gpus: 1, metrics: {cpu: 0.6}}
    matches: true
  - name: unmeasured GPUs that may have been fed
    job: {gpus: 1, metrics: {cpu: 0.625}}
    matches: false
    missing: [gpu]
  - name: a busy GPU
    job: {gpus: 1, metrics: {cpu: 1, gpu: 90}}
    matches: false
  - name: it used the one core that it asked for
    job: {cores: 100, requestedCores: 1, metrics: {cpu: 1}}
    matches: false
    found: [more-cores-than-asked]
  - name: one core that moved data
    job: {cores: 1, metrics: {cpu: 2, io-read: 1}}
    matches: false
    found: [waiting-on-io]
  - name: a batch job
    job: {launchMode: batch}
    matches: false
  - name: nothing was measured
    job: {metrics: null}
    matches: false
