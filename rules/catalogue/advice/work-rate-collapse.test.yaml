job:
  state: COMPLETED
  elapsedSeconds: 36000
  cores: 32
  metrics: {cpu: 65, slow-at-end: 10800, idle-at-end: 0}
cases:
  - name: a serial stage ends the job
    matches: true
    advice: >-
      For the last 3 h of 10 h, the job used under a quarter of the CPU time that it used before.
      If that is a serial stage, run it as a small job of its own with --dependency=afterok. If a
      few tasks ran on after the others, share out the work in smaller pieces.
  - name: a fifth of the run
    job: {metrics: {cpu: 65, slow-at-end: 7200, idle-at-end: 0}}
    matches: true
  - name: just under a fifth
    job: {metrics: {cpu: 65, slow-at-end: 7199, idle-at-end: 0}}
    matches: false
  - name: half an hour
    job: {elapsedSeconds: 3600, metrics: {cpu: 65, slow-at-end: 1800, idle-at-end: 0}}
    matches: true
  - name: just under half an hour
    job: {elapsedSeconds: 3600, metrics: {cpu: 65, slow-at-end: 1799, idle-at-end: 0}}
    matches: false
  - name: it did nothing at all then
    job: {metrics: {cpu: 65, slow-at-end: 10800, idle-at-end: 10800}}
    matches: false
  - name: it was never busy
    job: {metrics: {cpu: 1, slow-at-end: 10800, idle-at-end: 0}}
    matches: false
  - name: a session
    job: {launchMode: interactive}
    matches: false
  - name: GPUs may have done the work
    job: {gpus: 1}
    matches: false
  - name: there are no series
    job: {metrics: {cpu: 65, idle-at-end: 0}}
    matches: false
