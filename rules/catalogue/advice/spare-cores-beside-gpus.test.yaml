job: {state: COMPLETED, elapsedSeconds: 3600, cores: 16, gpus: 1, metrics: {cpu: 10, gpu: 90}}
cases:
  - name: few cores fed a busy GPU
    matches: true
    advice: >-
      The job had 16 cores and kept 1.6 cores busy on average. That is common in GPU jobs, but on
      a shared node spare cores can keep other jobs out. If you chose the number, try fewer, with
      at least one for each GPU.
  - name: the GPU was not measured
    job: {metrics: {cpu: 10}}
    matches: true
  - name: just under the bound
    job: {metrics: {cpu: 44.9, gpu: 90}}
    matches: true
  - name: at the bound
    job: {metrics: {cpu: 45, gpu: 90}}
    matches: false
  - name: four cores
    job: {cores: 4}
    matches: true
  - name: three cores
    job: {cores: 3}
    matches: false
  - name: two cores for each GPU
    job: {gpus: 8}
    matches: false
  - name: the GPU was idle too
    job: {metrics: {cpu: 10, gpu: 19}}
    matches: false
  - name: nothing fed the GPU
    job: {metrics: {cpu: 0.1}}
    matches: false
  - name: it never asked for the cores
    job: {requestedCores: 1, metrics: {cpu: 1, gpu: 90}}
    matches: false
  - name: it used the cores that it asked for
    job: {requestedCores: 4, metrics: {cpu: 20, gpu: 90}}
    matches: false
  - name: no GPUs
    job: {gpus: 0, metrics: {cpu: 10}}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: CPU use was not measured
    job: {metrics: {gpu: 90}}
    matches: false
