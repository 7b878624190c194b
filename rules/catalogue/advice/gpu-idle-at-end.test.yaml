job:
  state: COMPLETED
  elapsedSeconds: 36000
  cores: 8
  gpus: 1
  metrics: {cpu: 90, gpu: 50, gpu-idle-at-end: 14400}
cases:
  - name: training ended four hours before the job
    matches: true
    advice: >-
      A GPU of the job did nothing for the last 4 h of 10 h. End the job when its GPU work ends.
      Run later stages as a job without GPUs, which can wait for this one with
      --dependency=afterok.
  - name: it is still running
    job: {state: RUNNING}
    matches: true
  - name: at the bound
    job: {metrics: {cpu: 90, gpu: 50, gpu-idle-at-end: 7200}}
    matches: true
  - name: just under the bound
    job: {metrics: {cpu: 90, gpu: 50, gpu-idle-at-end: 7199}}
    matches: false
  - name: the GPU never worked
    job: {metrics: {cpu: 90, gpu: 0.9, gpu-idle-at-end: 14400}}
    matches: false
  - name: there are no series
    job: {metrics: {cpu: 90, gpu: 50}}
    matches: false
