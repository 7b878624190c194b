job:
  state: COMPLETED
  elapsedSeconds: 3600
  cores: 64
  metrics: {memory-bandwidth-share: 92}
cases:
  - name: a stencil code
    matches: true
    advice: >-
      The job used nearly all of the memory bandwidth of its nodes, so more cores on each will not
      speed it up. Time a run with fewer tasks on each node. If the program is yours, reuse data
      while it is in the cache, or store it in single precision.
  - name: just over the bound
    job: {metrics: {memory-bandwidth-share: 80.1}}
    matches: true
  - name: at the bound
    job: {metrics: {memory-bandwidth-share: 80}}
    matches: false
  - name: a run of 600 s
    job: {elapsedSeconds: 600}
    matches: true
  - name: a run of 599 s
    job: {elapsedSeconds: 599}
    matches: false
  - name: the peak of the nodes is not known
    job: {metrics: {memory-bandwidth: 90000000000.0}}
    matches: false
