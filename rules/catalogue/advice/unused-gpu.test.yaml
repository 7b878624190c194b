job:
  state: COMPLETED
  elapsedSeconds: 3600
  cores: 8
  gpus: 2
  metrics: {cpu: 90, gpu: 45, gpu-least: 0}
cases:
  - name: one of two GPUs worked
    matches: true
    advice: >-
      The job had 2 GPUs, and use of the least busy was 0 %. Most programs use a single GPU unless
      told otherwise. Set the program up for all of them, or ask for fewer.
  - name: just under the bound
    job: {metrics: {cpu: 90, gpu: 45, gpu-least: 0.9}}
    matches: true
  - name: at the bound
    job: {metrics: {cpu: 90, gpu: 45, gpu-least: 1}}
    matches: false
  - name: both were idle
    job: {metrics: {cpu: 90, gpu: 0, gpu-least: 0}}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the GPUs were not measured one by one
    job: {metrics: {cpu: 90, gpu: 45}}
    matches: false
