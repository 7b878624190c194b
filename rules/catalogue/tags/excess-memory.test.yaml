job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8, memoryBytes: 64G}
cases:
  - name: a small peak in a large allocation
    job: {peakMemoryBytes: 2G}
    matches: true
  - name: just under a quarter
    job: {peakMemoryBytes: 16383M}
    matches: true
  - name: exactly a quarter
    job: {peakMemoryBytes: 16G}
    matches: false
  - name: just over 8 GiB unused
    job: {memoryBytes: 9G, peakMemoryBytes: 1023M}
    matches: true
  - name: exactly 8 GiB unused
    job: {memoryBytes: 9G, peakMemoryBytes: 1G}
    matches: false
  - name: the peak counts, not the average
    job: {metrics: {memory: {avg: 1073741824, max: 42949672960}}}
    matches: false
  - name: it ran out of memory
    job: {state: OUT_OF_MEMORY, peakMemoryBytes: 2G}
    matches: false
  - name: the allocation is not known
    job: {memoryBytes: null, peakMemoryBytes: 2G}
    matches: false
  - name: the peak is not known
    matches: false
