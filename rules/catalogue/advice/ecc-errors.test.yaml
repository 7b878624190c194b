job:
  state: COMPLETED
  elapsedSeconds: 3600
  id: "4711"
  cores: 8
  metrics: {ecc-error-count: 12}
cases:
  - name: a dozen errors
    matches: true
    advice: >-
      The hardware under the job reported 12 memory errors during the run. That is no fault of the
      job, and most such errors are corrected. If the job crashed, slowed down or gave odd
      results, run it again and give the administrators its id, 4711.
  - name: one error
    job: {metrics: {ecc-error-count: 1}}
    matches: true
  - name: none
    job: {metrics: {ecc-error-count: 0}}
    matches: false
  - name: errors are not counted
    job: {metrics: {cpu: 90}}
    matches: false
