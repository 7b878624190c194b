job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 2
  cores: 8
  gpus: 2
  metrics: {cpu: 90, gpu: 90}
cases:
  - name: one GPU on each node
    matches: true
    advice: >-
      The job had 2 GPUs on 2 nodes. GPUs exchange data faster within a node than between nodes.
      If the nodes have more GPUs, fill one before adding another: lower --nodes and raise
      --gpus-per-node.
  - name: they would just fit on one node
    job: {gpus: 4, allocation: [{node: cn1, nodeGpus: 4}, {node: cn2, nodeGpus: 4}]}
    matches: true
  - name: they would not fit on one node
    job: {gpus: 6, allocation: [{node: cn1, nodeGpus: 4}, {node: cn2, nodeGpus: 4}]}
    matches: false
  - name: the nodes have only one
    job: {allocation: [{node: cn1, nodeGpus: 1}, {node: cn2, nodeGpus: 1}]}
    matches: false
  - name: one node
    job: {nodeCount: 1, gpus: 1}
    matches: false
  - name: the GPUs were idle
    job: {metrics: {cpu: 90, gpu: 0}}
    matches: false
  - name: only its first node was measured
    job: {metrics: null, cpuSeconds: 9000, firstNodeOnly: true}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: two on each node of unknown size
    job: {gpus: 4}
    matches: false
  - name: the nodes are not known
    job: {nodeCount: null}
    matches: false
