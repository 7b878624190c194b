job:
  state: COMPLETED
  elapsedSeconds: 3600
  cores: 64
  metrics: {cpu-user: 3, memory-share: 12}
cases:
  - name: a small task on a whole node
    matches: true
    advice: >-
      The program used under a tenth of its 64 cores, and 12 % of its memory at the peak. Ask for
      fewer cores and less memory, and leave out --exclusive. If the time went into the system or
      into waiting, look at how it reads and writes files.
  - name: both just under their bounds
    job: {metrics: {cpu-user: 9.9, memory-share: 49.9}}
    matches: true
  - name: user time at its bound
    job: {metrics: {cpu-user: 10, memory-share: 12}}
    matches: false
  - name: memory at its bound
    job: {metrics: {cpu-user: 3, memory-share: 50}}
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
  - name: memory is not known
    job: {metrics: {cpu-user: 3}}
    matches: false
  - name: user time is not known
    job: {metrics: {memory-share: 12}}
    matches: false
