job:
  state: COMPLETED
  elapsedSeconds: 7200
  cores: 8
  metrics: {memory: {max: 8589934592}, memory-trend: 3221225472, memory-trend-fit: 99}
cases:
  - name: a leak
    matches: true
    advice: >-
      Memory use grew steadily, by 3 GiB an hour. It peaked at 8 GiB. Unless the program is meant
      to keep all that it computes, look for memory that is never freed, such as a list or cache
      that grows with each step. A longer run could be killed for lack of memory.
  - name: a fit at the bound
    job: {metrics: {memory: {max: 8589934592}, memory-trend: 3221225472, memory-trend-fit: 90}}
    matches: true
  - name: a fit just under it
    job: {metrics: {memory: {max: 8589934592}, memory-trend: 3221225472, memory-trend-fit: 89.9}}
    matches: false
  - name: a quarter of the peak
    job: {metrics: {memory: {max: 8589934592}, memory-trend: 1073741824, memory-trend-fit: 99}}
    matches: true
  - name: just under a quarter
    job: {metrics: {memory: {max: 8589934592}, memory-trend: 1073741823, memory-trend-fit: 99}}
    matches: false
  - name: just under 1 GiB
    job: {metrics: {memory: {max: 1073741824}, memory-trend: 536870911, memory-trend-fit: 99}}
    matches: false
  - name: memory fell
    job: {metrics: {memory: {max: 8589934592}, memory-trend: -3221225472, memory-trend-fit: 99}}
    matches: false
  - name: a run of 3600 s
    job: {elapsedSeconds: 3600}
    matches: true
  - name: a run of 3599 s
    job: {elapsedSeconds: 3599}
    matches: false
  - name: only the peak is known
    job: {metrics: {memory: {max: 8589934592}}}
    matches: false
