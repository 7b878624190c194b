job:
  state: COMPLETED
  elapsedSeconds: 7200
  timeLimitSeconds: 172800
  cores: 8
  metrics: {cpu: 95}
cases:
  - name: two hours of two days
    matches: true
    advice: >-
      The job took 2 h of the 2 d it was allowed. A shorter limit lets the scheduler fit a job
      into gaps, so it often starts sooner. If other runs take no longer, try: #SBATCH
      --time=0-03:00:00
  - name: just under a quarter
    job: {elapsedSeconds: 43199}
    matches: true
  - name: a quarter
    job: {elapsedSeconds: 43200}
    matches: false
  - name: just over 15 min
    job: {elapsedSeconds: 901}
    matches: true
  - name: 15 min
    job: {elapsedSeconds: 900}
    matches: false
  - name: only an hour to spare
    job: {elapsedSeconds: 1000, timeLimitSeconds: 4600}
    matches: false
  - name: it failed early
    job: {state: FAILED}
    matches: false
  - name: it was cancelled
    job: {state: CANCELLED}
    matches: false
  - name: it is still running
    job: {state: RUNNING}
    matches: false
  - name: an interactive session
    job: {launchMode: interactive}
    matches: false
  - name: a Jupyter session
    job: {name: jupyter}
    matches: false
  - name: it needs no metric
    job: {metrics: null}
    matches: true
  - name: the limit is not known
    job: {timeLimitSeconds: null}
    matches: false
