job:
  state: COMPLETED
  elapsedSeconds: 3600
  cores: 16
  metrics: {disk-write: 480}
cases:
  - name: heavy writing
    matches: true
    advice: >-
      The job kept the local disks of its nodes close to their limit, so they probably set its
      pace. Write results and checkpoints less often, and keep data that is read again and again
      in memory or in /dev/shm.
  - name: reading just over the bound
    job: {metrics: {disk-write: 0, disk-read: 350.1}}
    matches: true
  - name: at the bound
    job: {metrics: {disk-write: 350}}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: only a peak is known
    job: {metrics: {disk-write: {max: 900}}}
    matches: false
  - name: traffic is not known
    job: {metrics: {cpu: 90}}
    matches: false
