job:
  state: COMPLETED
  elapsedSeconds: 36000
  cores: 8
  metrics: {cpu: 65, idle-at-end: 10800}
cases:
  - name: it hung after seven hours
    matches: true
    advice: >-
      The job did nothing for the last 3 h of 10 h. Its program has probably hung, or has ended
      while the script waits for something else. Look at the end of its output, make the script
      exit when the work ends or fails, and cancel the job if it is still there.
  - name: it is still running
    job: {state: RUNNING}
    matches: true
  - name: at the bound
    job: {metrics: {cpu: 65, idle-at-end: 7200}}
    matches: true
  - name: just under the bound
    job: {metrics: {cpu: 65, idle-at-end: 7199}}
    matches: false
  - name: idle for nine tenths of the run
    job: {metrics: {cpu: 65, idle-at-end: 32400}}
    matches: false
  - name: too little was measured
    job: {metrics: {cpu: 65, idle-at-end: {avg: 10800, coverage: 0.49}}}
    matches: false
  - name: there are no series
    job: {metrics: {cpu: 65}}
    matches: false
