job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8}
cases:
  - name: halfway between the bounds
    job: {metrics: {disk-write: 425}}
    matches: true
    level: 0.5
  - name: the level stops at 1
    job: {metrics: {disk-write: 900}}
    matches: true
    level: 1
  - name: just over the bound
    job: {metrics: {disk-write: 351}}
    matches: true
  - name: at the bound
    job: {metrics: {disk-write: 350}}
    matches: false
  - name: just under the bound
    job: {metrics: {disk-write: 349}}
    matches: false
  - name: an upper bound cannot prove high use
    job: {metrics: {disk-write: {avg: 900, atMost: true}}}
    matches: false
  - name: not measured
    matches: false
