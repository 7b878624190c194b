job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8}
cases:
  - name: nothing used
    job: {metrics: {cpu-core: 0}}
    matches: true
    level: 1
  - name: half of the bound
    job: {metrics: {cpu-core: 15}}
    matches: true
    level: 0.5
  - name: just under the bound
    job: {metrics: {cpu-core: 29.9}}
    matches: true
  - name: at the bound
    job: {metrics: {cpu-core: 30}}
    matches: false
  - name: just over the bound
    job: {metrics: {cpu-core: 31}}
    matches: false
  - name: an upper bound proves low use
    job: {metrics: {cpu-core: {avg: 7.5, atMost: true}}}
    matches: true
    level: 0.75
  - name: the mean of all cores stands in for the least busy one
    job: {metrics: {cpu: 15}}
    matches: true
    level: 0.5
  - name: a run of a minute is judged
    job: {elapsedSeconds: 60, metrics: {cpu-core: 0}}
    matches: true
  - name: a shorter run is not
    job: {elapsedSeconds: 59, metrics: {cpu-core: 0}}
    matches: false
  - name: under half of the run was measured
    job: {metrics: {cpu-core: {avg: 0, source: series, coverage: 0.4}}}
    matches: false
  - name: not measured
    matches: false
