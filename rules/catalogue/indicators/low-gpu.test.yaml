job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8, gpus: 1}
cases:
  - name: nothing used
    job: {metrics: {gpu: 0}}
    matches: true
    level: 1
  - name: half of the bound
    job: {metrics: {gpu: 10}}
    matches: true
    level: 0.5
  - name: just under the bound
    job: {metrics: {gpu: 19.9}}
    matches: true
  - name: at the bound
    job: {metrics: {gpu: 20}}
    matches: false
  - name: just over the bound
    job: {metrics: {gpu: 21}}
    matches: false
  - name: an upper bound proves low use
    job: {metrics: {gpu: {avg: 5, atMost: true}}}
    matches: true
    level: 0.75
  - name: a run of a minute is judged
    job: {elapsedSeconds: 60, metrics: {gpu: 0}}
    matches: true
  - name: a shorter run is not
    job: {elapsedSeconds: 59, metrics: {gpu: 0}}
    matches: false
  - name: under half of the run was measured
    job: {metrics: {gpu: {avg: 0, source: series, coverage: 0.4}}}
    matches: false
  - name: not measured
    matches: false
