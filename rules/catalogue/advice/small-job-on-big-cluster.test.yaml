job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 1, gpus: 0, cores: 8, metrics: {cpu: 95}}
cases:
  - name: eight cores on one node
    matches: true
    advice: >-
      The job had 8 cores on one node. This cluster is meant for jobs that span several nodes, so
      please run small jobs on one that is meant for them.
  - name: just under the bound
    job: {cores: 47}
    matches: true
  - name: at the bound
    job: {cores: 48}
    matches: false
  - name: two nodes
    job: {nodeCount: 2}
    matches: false
  - name: it had a GPU
    job: {gpus: 1}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the nodes are not known
    job: {nodeCount: null}
    matches: false
