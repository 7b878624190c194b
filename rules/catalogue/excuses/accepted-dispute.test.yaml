job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8, metrics: {cpu: 1}}
cases:
  - name: an idle job whose dispute was accepted
    job: {disputeAccepted: true}
    matches: true
    outcome: excused
    conclusion: no-cpu-use
  - name: a launch error, too short to measure
    job: {disputeAccepted: true, state: FAILED, elapsedSeconds: 3}
    matches: true
    outcome: excused
    conclusion: launch-error
  - name: a busy job needs no excuse
    job: {disputeAccepted: true, metrics: {cpu: 95}}
    matches: true
    outcome: efficient
  - name: the dispute was not accepted
    job: {disputeAccepted: false}
    matches: false
    outcome: inefficient
  - name: nobody disputed the verdict
    matches: false
    outcome: inefficient
