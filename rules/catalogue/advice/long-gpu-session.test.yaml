job:
  state: COMPLETED
  elapsedSeconds: 43200
  launchMode: interactive
  cores: 2
  gpus: 1
  metrics: {cpu: 50, gpu: 12}
cases:
  - name: twelve hours of light use
    matches: true
    advice: >-
      GPU use was 12 % in a session of 12 h. Book GPU sessions for a few hours at a time, and
      submit long runs with sbatch, which frees the GPUs when the work ends.
  - name: a Jupyter job
    job: {launchMode: batch, name: jupyter}
    matches: true
  - name: a batch job
    job: {launchMode: batch}
    matches: false
  - name: just over eight hours
    job: {elapsedSeconds: 28801}
    matches: true
  - name: eight hours
    job: {elapsedSeconds: 28800}
    matches: false
  - name: at the bound
    job: {metrics: {cpu: 50, gpu: 15}}
    matches: true
  - name: just over the bound
    job: {metrics: {cpu: 50, gpu: 15.1}}
    matches: false
  - name: GPU use was not measured
    job: {metrics: {cpu: 50}}
    matches: false
