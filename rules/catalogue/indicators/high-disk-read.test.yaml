job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8}
cases:
  - name: halfway between the bounds
    job: {metrics: {disk-read: 425}}
    matches: true
    level: 0.5
  - name: the level stops at 1
    job: {metrics: {disk-read: 900}}
    matches: true
    level: 1
  - name: just over the bound
    job: {metrics: {disk-read: 351}}
    matches: true
  - name: at the bound
    job: {metrics: {disk-read: 350}}
    matches: false
  - name: just under the bound
    job: {metrics: {disk-read: 349}}
    matches: false
  - name: an upper bound cannot prove high use
    job: {metrics: {disk-read: {avg: 900, atMost: true}}}
    matches: false
  - name: not measured
    matches: false
