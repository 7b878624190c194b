job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 1
  gpus: 0
  cores: 8
  memoryBytes: 100G
  peakMemoryBytes: 4608M
  metrics: {cpu: 95}
cases:
  - name: a small peak in a large allocation
    matches: true
    advice: >-
      The job had 100 GiB of memory in all, and used 4.5 GiB at its peak. Unless it takes whole
      nodes, asking for less can start it sooner and leaves room for others. If other runs need no
      more, replace the memory request with this amount per node: #SBATCH --mem=6G
  - name: just under 60 % used
    job: {peakMemoryBytes: 59G}
    matches: true
  - name: 60 % used
    job: {peakMemoryBytes: 60G}
    matches: false
  - name: 9 GiB unused
    job: {cores: 1, memoryBytes: 13G, peakMemoryBytes: 4G}
    matches: true
  - name: 8 GiB unused
    job: {cores: 1, memoryBytes: 12G, peakMemoryBytes: 4G}
    matches: false
  - name: half of a usual amount per core
    job: {cores: 25, peakMemoryBytes: 50G}
    matches: false
  - name: little of a usual amount per core
    job: {cores: 25}
    matches: true
  - name: the line to paste is for the fullest node
    job:
      nodeCount: 2
      peakMemoryBytes: null
      metrics: {memory: {avg: 17179869184, max: 17179869184, avgMax: 12884901888}}
    matches: true
    adviceHas: ["--mem=15G"]
  - name: one of its nodes was almost full
    job:
      nodeCount: 2
      peakMemoryBytes: null
      metrics: {memory: {avg: 53687091200, max: 53687091200, avgMax: 51539607552}}
    matches: false
  - name: little unused on each of many nodes
    job: {nodeCount: 20, cores: 160}
    matches: false
  - name: it had the whole node
    job: {allocation: [{node: cn1, nodeCores: 8}]}
    matches: false
  - name: it failed before it could show its needs
    job: {state: FAILED}
    matches: false
  - name: it is still running
    job:
      state: RUNNING
      peakMemoryBytes: null
      metrics: {memory: {avg: 4294967296, max: 4294967296, avgMax: 4294967296}}
    matches: false
  - name: it ran out of memory
    job: {state: OUT_OF_MEMORY}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the allocation is not known
    job: {memoryBytes: null}
    matches: false
  - name: the peak is not known
    job: {peakMemoryBytes: null}
    matches: false
  - name: from series, the line to paste is for the peak of the fullest node
    job:
      nodeCount: 2
      peakMemoryBytes: null
      metrics:
        memory: {avg: 4294967296, max: 23622320128, avgMax: 3221225472, source: series}
        memory-node-peak: 21474836480
    matches: true
    adviceHas: ["--mem=24G"]
  - name: series show that one node was full for a moment
    job:
      nodeCount: 2
      peakMemoryBytes: null
      metrics:
        memory: {avg: 4294967296, max: 34359738368, avgMax: 3221225472, source: series}
        memory-node-peak: 32212254720
    matches: false
