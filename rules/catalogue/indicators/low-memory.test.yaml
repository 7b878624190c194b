job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8}
cases:
  - name: nothing used
    job: {metrics: {memory: 0}}
    matches: true
    level: 1
  - name: half of the bound
    job: {metrics: {memory: 536870912}}
    matches: true
    level: 0.5
  - name: just under the bound
    job: {metrics: {memory: 1073741823}}
    matches: true
  - name: at the bound
    job: {metrics: {memory: 1073741824}}
    matches: false
  - name: just over the bound
    job: {metrics: {memory: 1073741825}}
    matches: false
  - name: an upper bound proves low use
    job: {metrics: {memory: {avg: 268435456, atMost: true}}}
    matches: true
    level: 0.75
  - name: a run of a minute is judged
    job: {elapsedSeconds: 60, metrics: {memory: 0}}
    matches: true
  - name: a shorter run is not
    job: {elapsedSeconds: 59, metrics: {memory: 0}}
    matches: false
  - name: under half of the run was measured
    job: {metrics: {memory: {avg: 0, source: series, coverage: 0.4}}}
    matches: false
  - name: not measured
    matches: false
