job:
  state: COMPLETED
  elapsedSeconds: 3600
  cores: 64
  metrics: {cpu: 99, flops-share: 0.1, memory-bandwidth-share: 1}
cases:
  - name: busy cores that get little done
    matches: true
    advice: >-
      The job did few floating-point operations and moved little data, so its cores may have been
      spinning in waits or running interpreted code. That is normal for work on text or whole
      numbers. Otherwise profile a short run, and check that the program was built with
      optimisation and tuned libraries.
  - name: both just under their bounds
    job: {metrics: {cpu: 99, flops-share: 0.49, memory-bandwidth-share: 2.9}}
    matches: true
  - name: the FLOP rate at its bound
    job: {metrics: {cpu: 99, flops-share: 0.5, memory-bandwidth-share: 1}}
    matches: false
  - name: bandwidth at its bound
    job: {metrics: {cpu: 99, flops-share: 0.1, memory-bandwidth-share: 3}}
    matches: false
  - name: the cores were idle
    job: {metrics: {cpu: 5, flops-share: 0.1, memory-bandwidth-share: 1}}
    matches: false
  - name: a run of 600 s
    job: {elapsedSeconds: 600}
    matches: true
  - name: a run of 599 s
    job: {elapsedSeconds: 599}
    matches: false
  - name: bandwidth is not known
    job: {metrics: {cpu: 99, flops-share: 0.1}}
    matches: false
