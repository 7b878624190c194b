job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: an interactive job
    job: {launchMode: interactive}
    matches: true
  - name: a batch job
    job: {launchMode: batch}
    matches: false
  - name: a batch job that is only named so
    job: {launchMode: batch, name: interactive}
    matches: false
  - name: the launch mode is not known
    matches: false
