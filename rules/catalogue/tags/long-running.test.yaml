job: {state: COMPLETED}
cases:
  - name: a second over a week
    job: {elapsedSeconds: 604801}
    matches: true
  - name: still running after ten days
    job: {state: RUNNING, elapsedSeconds: 864000}
    matches: true
  - name: exactly a week
    job: {elapsedSeconds: 604800}
    matches: false
  - name: six days
    job: {elapsedSeconds: 518400}
    matches: false
  - name: the run time is not known
    matches: false
