job: {state: COMPLETED, elapsedSeconds: 3600, name: jupyter, cores: 8, gpus: 0, metrics: {cpu: 1}}
cases:
  - name: an idle session
    matches: true
    advice: >-
      The Jupyter job held 8 cores for 1 h, and CPU use was 1 %. Closing the browser tab does not
      end the job, so shut the server down when you stop working. Edit in a small session, and
      submit long computations with sbatch.
  - name: an idle session with an idle GPU
    job: {gpus: 1, metrics: {cpu: 1, gpu: 0}}
    matches: true
    adviceHas: ["GPU use was 0 %."]
  - name: started by salloc, and not idle enough for idle-interactive
    job: {launchMode: interactive, metrics: {cpu: 10}}
    matches: true
  - name: at every bound
    job: {gpus: 1, metrics: {cpu: 30, cpu-core: 15, gpu: 10}}
    matches: true
  - name: just over the bound for all cores
    job: {metrics: {cpu: 30.1, cpu-core: 0}}
    matches: false
  - name: just over the bound for the least busy core
    job: {metrics: {cpu: 15.1}}
    matches: false
  - name: just over the bound for GPUs
    job: {gpus: 1, metrics: {cpu: 1, gpu: 10.1}}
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
  - name: another program
    job: {name: train}
    matches: false
  - name: nothing was measured
    job: {metrics: null}
    matches: false
