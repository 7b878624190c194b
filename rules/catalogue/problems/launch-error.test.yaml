job: {state: FAILED, elapsedSeconds: 2, cores: 8}
cases:
  - name: it failed at once, and needs no metric
    job: {exitCode: 127}
    matches: true
    advice: >-
      The job ended as FAILED after 2 s. Its exit code was 127. Its output file should say why:
      look for a wrong path, a module that is not loaded or a mistyped option. Try the fix on one
      small job before submitting more.
  - name: the exit code is not known
    matches: true
    advice: >-
      The job ended as FAILED after 2 s. Its output file should say why: look for a wrong path, a
      module that is not loaded or a mistyped option. Try the fix on one small job before
      submitting more.
  - name: it ran out of memory at once
    job: {state: OUT_OF_MEMORY}
    matches: true
  - name: it failed after 9 s
    job: {elapsedSeconds: 9}
    matches: true
  - name: it failed after 10 s
    job: {elapsedSeconds: 10}
    matches: false
  - name: it completed
    job: {state: COMPLETED}
    matches: false
  - name: it was cancelled
    job: {state: CANCELLED}
    matches: false
  - name: its node failed
    job: {state: NODE_FAIL}
    matches: false
  - name: its node did not boot
    job: {state: BOOT_FAIL}
    matches: false
  - name: the run time is not known
    job: {elapsedSeconds: null}
    matches: false
