job: {state: COMPLETED, elapsedSeconds: 3600, cores: 10, gpus: 1}
cases:
  - name: hardly any CPU time
    job: {metrics: {cpu: 0.4}}
    matches: true
  - name: a GPU partition with no GPU count
    job: {gpus: null, partition: gpu, metrics: {cpu: 0.4}}
    matches: true
  - name: exactly 0.05 of a core
    job: {metrics: {cpu: 0.5}}
    matches: false
  - name: the GPU was measured
    job: {metrics: {cpu: 0.4, gpu: 0}}
    matches: false
  - name: no GPUs
    job: {gpus: 0, metrics: {cpu: 0.4}}
    matches: false
  - name: CPU use is not known
    matches: false
