job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 2, cores: 8, gpus: 0, metrics: {cpu: 95}}
cases:
  - name: four cores on each node
    matches: true
    advice: >-
      The job had 8 cores on 2 nodes. Tasks exchange data faster within a node than between nodes.
      Unless the job needs the memory of them all, ask for fewer, fuller nodes with --nodes and
      --ntasks-per-node.
  - name: seven on each node of unknown size
    job: {cores: 14}
    matches: true
  - name: eight on each node of unknown size
    job: {cores: 16}
    matches: false
  - name: they would just fit on one node
    job: {cores: 64, allocation: [{node: cn1, nodeCores: 64}, {node: cn2, nodeCores: 64}]}
    matches: true
  - name: they would not fit on one node
    job: {cores: 66, allocation: [{node: cn1, nodeCores: 64}, {node: cn2, nodeCores: 64}]}
    matches: false
  - name: small nodes, taken whole
    job: {allocation: [{node: cn1, nodeCores: 4}, {node: cn2, nodeCores: 4}]}
    matches: false
  - name: exactly 80 % of each node
    job:
      nodeCount: 5
      cores: 40
      allocation:
        - {node: cn1, nodeCores: 10}
        - {node: cn2, nodeCores: 10}
        - {node: cn3, nodeCores: 10}
        - {node: cn4, nodeCores: 10}
        - {node: cn5, nodeCores: 10}
    matches: false
  - name: 64 GiB in use on each node
    job: {peakMemoryBytes: 128G}
    matches: true
  - name: more memory may explain it
    job: {peakMemoryBytes: 129G}
    matches: false
  - name: it had GPUs
    job: {gpus: 2}
    matches: false
  - name: its cores were idle
    job: {metrics: {cpu: 1}}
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
  - name: the nodes are not known
    job: {nodeCount: null}
    matches: false
