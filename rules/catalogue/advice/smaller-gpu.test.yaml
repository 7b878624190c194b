job:
  state: COMPLETED
  elapsedSeconds: 3600
  cores: 4
  gpus: 1
  gpuModel: a100
  metrics: {cpu: 90, gpu: 12, gpu-memory-bytes: {avg: 2684354560, max: 2684354560}}
cases:
  - name: light work on a whole card
    matches: true
    advice: >-
      GPU use was 12 %, and GPU memory peaked at 2.5 GiB. If the cluster offers smaller GPUs or
      MIG slices, one of those should do, and may be free sooner.
  - name: at every bound
    job:
      cores: 12
      peakMemoryBytes: 32G
      metrics: {cpu: 90, gpu: 20, gpu-memory-bytes: {avg: 10737418240, max: 10737418240}}
    matches: true
  - name: just too busy
    job: {metrics: {cpu: 90, gpu: 20.1, gpu-memory-bytes: {avg: 2684354560, max: 2684354560}}}
    matches: false
  - name: just too much GPU memory
    job: {metrics: {cpu: 90, gpu: 12, gpu-memory-bytes: {avg: 10737418241, max: 10737418241}}}
    matches: false
  - name: too many cores
    job: {cores: 13}
    matches: false
  - name: too much main memory
    job: {peakMemoryBytes: 33G}
    matches: false
  - name: just under an hour
    job: {elapsedSeconds: 3599}
    matches: false
  - name: it already has a slice
    job: {gpuModel: a100_1g.10gb}
    matches: false
  - name: it did not use the GPU
    job: {metrics: {cpu: 90, gpu: 0, gpu-memory-bytes: {avg: 2684354560, max: 2684354560}}}
    matches: false
  - name: it failed before it could show its needs
    job: {state: FAILED}
    matches: false
  - name: GPU memory was not measured
    job: {metrics: {cpu: 90, gpu: 12}}
    matches: false
