job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 1, gpus: 0, cores: 16, metrics: {cpu: 60}}
cases:
  - name: more than half of the CPU time was used
    matches: true
    advice: >-
      CPU use was 60 % of 16 cores. Serial stages or waits may keep the program from using them
      all. Time a run on fewer cores, and keep the smaller request if it is almost as fast. A core
      count of 12 is a good first try.
  - name: just under the bound
    job: {metrics: {cpu: 79.9}}
    matches: true
  - name: at the bound
    job: {metrics: {cpu: 80}}
    matches: false
  - name: where low-cpu-use ends
    job: {metrics: {cpu: 45}}
    matches: true
  - name: where it is a problem
    job: {metrics: {cpu: 44.9}}
    matches: false
  - name: three cores are too few for that problem
    job: {cores: 3, metrics: {cpu: 33}}
    matches: true
  - name: an idle core is a problem
    job: {metrics: {cpu: 60, cpu-core: 0}}
    matches: false
  - name: one whole core was unused
    job: {cores: 2, metrics: {cpu: 50}}
    matches: true
  - name: less than one core was unused
    job: {cores: 2, metrics: {cpu: 51}}
    matches: false
  - name: it used the cores that it asked for
    job: {requestedCores: 8}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: an interactive session
    job: {launchMode: interactive}
    matches: false
  - name: a Jupyter session
    job: {name: jupyter}
    matches: false
  - name: it had a GPU
    job: {gpus: 1}
    matches: false
  - name: it may have had a GPU
    job: {gpus: null, partition: gpu}
    matches: false
  - name: nothing was measured
    job: {metrics: null}
    matches: false
