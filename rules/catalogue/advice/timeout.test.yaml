job:
  state: TIMEOUT
  elapsedSeconds: 7210
  timeLimitSeconds: 7200
  cores: 8
  gpus: 0
  metrics: {cpu: 95}
cases:
  - name: stopped at work
    matches: true
    advice: >-
      The job was stopped at its time limit of 2 h. Unless that was planned, save checkpoints to
      resume from, or ask for more time. If the partition allows it, try: #SBATCH
      --time=0-03:00:00
  - name: it completed just in time
    job: {state: COMPLETED, elapsedSeconds: 7199}
    matches: false
  - name: its cores were idle
    job: {metrics: {cpu: 6}}
    matches: false
  - name: its cores were not quite idle
    job: {metrics: {cpu: 6.1}}
    matches: true
  - name: idle cores beside a busy GPU
    job: {gpus: 1, metrics: {cpu: 3, gpu: 90}}
    matches: true
  - name: its GPU was idle
    job: {gpus: 1, metrics: {cpu: 95, gpu: 2}}
    matches: false
  - name: nothing fed its GPU
    job: {gpus: 1, metrics: {cpu: 0.1}}
    matches: false
  - name: an interactive session
    job: {launchMode: interactive}
    matches: false
  - name: a Jupyter session
    job: {name: jupyter}
    matches: false
  - name: use and limit are not known
    job: {metrics: null, timeLimitSeconds: null}
    matches: true
    advice: >-
      Unless that was planned, save checkpoints to resume from, or ask for more time.
