job:
  state: COMPLETED
  elapsedSeconds: 3600
  cores: 16
  metrics: {cpu: 60, io-loss: 25}
cases:
  - name: use dips with every read
    matches: true
    advice: >-
      The cores often stood still while the job read or wrote. CPU use was 60 %. Read and write in
      fewer, larger pieces, load the next input while computing on the present one, or copy small
      files to local scratch space first.
  - name: a loss at the bound
    job: {metrics: {cpu: 60, io-loss: 10}}
    matches: true
  - name: a loss just under it
    job: {metrics: {cpu: 60, io-loss: 9.9}}
    matches: false
  - name: iowait at the bound
    job: {metrics: {cpu: 60, cpu-iowait: 20}}
    matches: true
  - name: iowait just under it
    job: {metrics: {cpu: 60, cpu-iowait: 19.9}}
    matches: false
  - name: one core that copies
    job: {cores: 1, metrics: {cpu: 5, io-loss: 25, io-read: 50}}
    matches: false
  - name: GPUs may have done the work
    job: {gpus: 1}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: there are no series
    job: {metrics: {cpu: 60}}
    matches: false
