job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 1, gpus: 0, cores: 8, metrics: {cpu: 0.3}}
cases:
  - name: it slept
    matches: true
    advice: >-
      The job held 8 cores for 1 h, and CPU use was 0.3 %. Check in its output that the program
      started, that it ran on all of its cores, and that it was not waiting for input, a licence
      or the network.
  - name: a run of a minute
    job: {elapsedSeconds: 60}
    matches: true
  - name: at both bounds
    job: {metrics: {cpu: 6, cpu-core: 3}}
    matches: true
  - name: just over the bound for all cores
    job: {metrics: {cpu: 6.1, cpu-core: 3}}
    matches: false
  - name: just over the bound for the least busy core
    job: {metrics: {cpu: 3.1}}
    matches: false
  - name: beside a mostly idle GPU
    job: {gpus: 1, metrics: {cpu: 1, gpu: 19}}
    matches: true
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
  - name: a CPU time of zero means not recorded
    job: {metrics: null, cpuSeconds: 0}
    matches: false
  - name: nothing was measured
    job: {metrics: null}
    matches: false
