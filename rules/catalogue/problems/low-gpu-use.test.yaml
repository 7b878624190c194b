job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8, gpus: 1, metrics: {cpu: 75, gpu: 12}}
cases:
  - name: a starved GPU
    matches: true
    advice: >-
      GPU use was 12 % over 1 h. If the program does run on the GPU, its data probably arrives too
      slowly, or its pieces of work are too small. Look at data loading and batch size, and move
      long CPU-only stages to a job without GPUs.
  - name: a high-water mark proves it
    job: {metrics: {cpu: 75, gpu: {avg: 12, atMost: true}}}
    matches: true
    adviceHas: ["GPU use was at most 12 %"]
  - name: just under the bound
    job: {metrics: {cpu: 75, gpu: 19.9}}
    matches: true
  - name: at the bound
    job: {metrics: {cpu: 75, gpu: 20}}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: an interactive session
    job: {launchMode: interactive}
    matches: false
  - name: a Jupyter session
    job: {name: jupyter}
    matches: false
  - name: GPU use was not measured
    job: {metrics: {cpu: 75}}
    matches: false
