job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8, gpus: 2}
cases:
  - name: the work ran on the CPUs
    job: {metrics: {cpu: 95, gpu: 0, gpu-memory: 0.5}}
    matches: true
    advice: >-
      The job held 2 GPUs for 1 h. GPU use was 0 %. Check that the program is built with GPU
      support, is told to use it, and finds a GPU when it starts. If it needs none, submit it
      without GPUs.
  - name: a high-water mark proves it, with no GPU memory measured
    job: {metrics: {cpu: 95, gpu: {avg: 1, atMost: true}}}
    matches: true
    adviceHas: ["GPU use was at most 1 %."]
  - name: at both bounds
    job: {metrics: {cpu: 95, gpu: 2, gpu-memory: 1}}
    matches: true
  - name: just over the bound for GPU use
    job: {metrics: {cpu: 95, gpu: 2.1, gpu-memory: 1}}
    matches: false
  - name: just over the bound for GPU memory
    job: {metrics: {cpu: 95, gpu: 0, gpu-memory: 1.1}}
    matches: false
  - name: a session is not spared
    job: {launchMode: interactive, metrics: {cpu: 95, gpu: 0}}
    matches: true
  - name: GPU use was not measured
    job: {metrics: {cpu: 95, gpu-memory: 0}}
    matches: false
    missing: [gpu]
