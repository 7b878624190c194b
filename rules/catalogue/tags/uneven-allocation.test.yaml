job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 2, cores: 16}
cases:
  - name: the nodes got different numbers of cores
    job: {allocation: [{node: cn1, cores: 12}, {node: cn2, cores: 4}]}
    matches: true
  - name: the cores cannot be split evenly
    job: {cores: 17}
    matches: true
  - name: the GPUs cannot be split evenly
    job: {gpus: 3}
    matches: true
  - name: equal shares
    job: {allocation: [{node: cn1, cores: 8}, {node: cn2, cores: 8}]}
    matches: false
  - name: one node
    job: {nodeCount: 1, cores: 17}
    matches: false
  - name: the shares are not known
    matches: false
