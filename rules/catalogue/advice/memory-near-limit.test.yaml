job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 1
  cores: 8
  memoryBytes: 100G
  metrics: {cpu: 95}
cases:
  - name: almost all of it was used
    job: {peakMemoryBytes: 98G}
    matches: true
    advice: >-
      Memory use peaked at 98 % of the 100 GiB allocated. That figure may include cached files,
      which do no harm; if it does not, a slightly larger run could be killed, so ask for more. If
      the nodes have that much, replace the memory request with this amount per node: #SBATCH
      --mem=118G
  - name: at the bound
    job: {peakMemoryBytes: 95G}
    matches: true
  - name: just under the bound
    job: {peakMemoryBytes: 94G}
    matches: false
  - name: it did run out
    job: {state: OUT_OF_MEMORY, peakMemoryBytes: 98G}
    matches: false
    found: [out-of-memory]
  - name: an upper bound cannot prove high use
    job: {metrics: {memory-share: {avg: 98, atMost: true}}}
    matches: false
  - name: the allocation is not known
    job: {memoryBytes: null, peakMemoryBytes: 98G}
    matches: false
  - name: the peak is not known
    matches: false
