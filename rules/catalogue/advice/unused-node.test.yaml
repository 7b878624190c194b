job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 4
  cores: 80
  metrics: {cpu: {avg: 24, avgMin: 0, avgMax: 96}}
cases:
  - name: one of four nodes worked
    matches: true
    advice: >-
      At least one of the 4 nodes did no work. Start the program with srun so that it reaches
      every node. If it cannot work across nodes, as threads alone cannot, ask for one node.
  - name: just under the bound
    job: {metrics: {cpu: {avg: 24, avgMin: 0.09}}}
    matches: true
  - name: at the bound
    job: {metrics: {cpu: {avg: 24, avgMin: 0.1}}}
    matches: false
  - name: every node was idle
    job: {metrics: {cpu: {avg: 0.01, avgMin: 0}}}
    matches: false
  - name: one node
    job: {nodeCount: 1}
    matches: false
  - name: a short run that completed
    job: {elapsedSeconds: 146}
    matches: true
  - name: it failed after 300 s
    job: {state: FAILED, elapsedSeconds: 300}
    matches: true
  - name: it failed after 299 s
    job: {state: FAILED, elapsedSeconds: 299}
    matches: false
  - name: the nodes were not measured one by one
    job: {metrics: {cpu: 24}}
    matches: false
  - name: series show only the daemons of one node
    job: {metrics: {cpu: {avg: 24, avgMin: 0.9, avgMax: 96, source: series}}}
    matches: true
  - name: series show a quarter of a core there
    job: {cores: 200, metrics: {cpu: {avg: 24, avgMin: 0.5, avgMax: 96, source: series}}}
    matches: false
  - name: series show only daemons everywhere
    job: {metrics: {cpu: {avg: 0.8, avgMin: 0.05, avgMax: 1.5, source: series}}}
    matches: false
