job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 4
  cores: 128
  metrics: {cpu: {avg: 80, avgMin: 40, avgMax: 100}, imbalance: 60}
cases:
  - name: one node had less to do
    matches: true
    advice: >-
      The least busy of the 4 nodes used 60 % less CPU time for each core than the busiest. Give
      every node as many tasks with --ntasks-per-node, and check that the program divides its work
      evenly among them.
  - name: at the bound
    job: {metrics: {cpu: {avg: 80, avgMin: 40, avgMax: 100}, imbalance: 30}}
    matches: true
  - name: just under the bound
    job: {metrics: {cpu: {avg: 80, avgMin: 40, avgMax: 100}, imbalance: 29.9}}
    matches: false
  - name: one node did nothing
    job: {metrics: {cpu: {avg: 75, avgMin: 0.3, avgMax: 100}, imbalance: 60}}
    matches: false
  - name: every node was almost idle
    job: {metrics: {cpu: {avg: 5, avgMin: 2, avgMax: 9.9}, imbalance: 60}}
    matches: false
  - name: GPUs may have done the work
    job: {gpus: 4}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the nodes were not measured one by one
    job: {metrics: {cpu: 80}}
    matches: false
