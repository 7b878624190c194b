job: {state: COMPLETED}
cases:
  - name: it ended at once
    job: {elapsedSeconds: 0}
    matches: true
  - name: just under the bound
    job: {elapsedSeconds: 9}
    matches: true
  - name: at the bound
    job: {elapsedSeconds: 10}
    matches: false
  - name: it has only just begun
    job: {state: RUNNING, elapsedSeconds: 3}
    matches: false
  - name: it is still waiting
    job: {state: PENDING, elapsedSeconds: 0}
    matches: false
  - name: the run time is not known
    matches: false
