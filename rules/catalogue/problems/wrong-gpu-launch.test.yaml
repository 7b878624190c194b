job: {state: COMPLETED, elapsedSeconds: 3600, cores: 1, gpus: 4}
cases:
  - name: one core for four GPUs
    job: {metrics: {cpu: 99, gpu: 12, gpu-memory: 4}}
    matches: true
    advice: >-
      The job had 4 GPUs but only 1 core, and GPU use was 12 %. Most programs need a process and a
      core for each GPU. Ask for at least as many cores as GPUs, or for fewer GPUs.
  - name: GPU memory was not measured
    job: {metrics: {cpu: 99, gpu: 12}}
    matches: true
  - name: just under both bounds
    job: {metrics: {cpu: 99, gpu: 19.9, gpu-memory: 9.9}}
    matches: true
  - name: GPU use at the bound
    job: {metrics: {cpu: 99, gpu: 20, gpu-memory: 4}}
    matches: false
  - name: GPU memory at the bound
    job: {metrics: {cpu: 99, gpu: 12, gpu-memory: 10}}
    matches: false
  - name: a core for each GPU
    job: {cores: 4, metrics: {cpu: 99, gpu: 12}}
    matches: false
  - name: GPU use was not measured
    job: {metrics: {cpu: 99}}
    matches: false
    missing: [gpu]
