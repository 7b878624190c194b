job: {elapsedSeconds: 3600}
cases:
  - name: the script failed
    job: {state: FAILED}
    matches: true
  - name: it ran out of memory
    job: {state: OUT_OF_MEMORY}
    matches: true
  - name: its node failed
    job: {state: NODE_FAIL}
    matches: true
  - name: its node did not boot
    job: {state: BOOT_FAIL}
    matches: true
  - name: it reached its time limit
    job: {state: TIMEOUT}
    matches: false
  - name: it was cancelled
    job: {state: CANCELLED}
    matches: false
  - name: it completed
    job: {state: COMPLETED}
    matches: false
  - name: the state is not known
    matches: false
