job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 1
  cores: 8
  gpus: 1
  memoryBytes: 200G
  peakMemoryBytes: 24G
  metrics: {cpu: 90, gpu: 90}
cases:
  - name: 200 GiB for one GPU
    matches: true
    notFound: [too-much-memory]
    advice: >-
      The job had 200 GiB of main memory for 1 GPU, and used 24 GiB at its peak. Memory that one
      job holds can leave the other GPUs of a node unusable, so ask for less. If other runs need
      no more, replace the memory request with this amount per node: #SBATCH --mem=29G
  - name: just over the bound
    job: {memoryBytes: 129G}
    matches: true
  - name: at the bound
    job: {memoryBytes: 128G}
    matches: false
    found: [too-much-memory]
  - name: just under 70 % used
    job: {peakMemoryBytes: 139G}
    matches: true
  - name: 70 % used
    job: {peakMemoryBytes: 140G}
    matches: false
  - name: one of its nodes was almost full
    job:
      nodeCount: 2
      gpus: 2
      memoryBytes: 400G
      peakMemoryBytes: null
      metrics: {memory: {avg: 214748364800, max: 214748364800, avgMax: 204010946560}}
    matches: false
  - name: it had every GPU of the node
    job: {allocation: [{node: cn1, nodeGpus: 1}]}
    matches: false
  - name: no GPUs
    job: {gpus: 0}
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
  - name: series show that one node was full for a moment
    job:
      nodeCount: 2
      gpus: 2
      memoryBytes: 400G
      peakMemoryBytes: null
      metrics:
        memory: {avg: 4294967296, max: 161061273600, avgMax: 3221225472, source: series}
        memory-node-peak: 150323855360
    matches: false
  - name: series show room on every node
    job:
      nodeCount: 2
      gpus: 2
      memoryBytes: 400G
      peakMemoryBytes: null
      metrics:
        memory: {avg: 4294967296, max: 161061273600, avgMax: 3221225472, source: series}
        memory-node-peak: 149250113536
    matches: true
