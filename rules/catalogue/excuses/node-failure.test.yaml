job: {elapsedSeconds: 3600, cores: 8, metrics: {cpu: 1}}
cases:
  - name: an idle job whose node failed
    job: {state: NODE_FAIL}
    matches: true
  - name: a node that did not boot
    job: {state: BOOT_FAIL}
    matches: true
  - name: a busy job needs no excuse
    job: {state: NODE_FAIL, metrics: {cpu: 95}}
    matches: true
  - name: the job failed by itself
    job: {state: FAILED}
    matches: false
  - name: the state is not known
    matches: false
