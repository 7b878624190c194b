job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 1, gpus: 0, cores: 16, metrics: {cpu: 40}}
cases:
  - name: two tasks with too many threads
    job: {tasks: 2}
    matches: true
    advice: >-
      The job had 16 cores and kept 6.4 cores busy on average. Check that the program starts as
      many tasks or threads as it has cores; if it does, it may run almost as fast on fewer. If
      the job has one task, or srun starts its tasks, set its memory with --mem and try: #SBATCH
      --cpus-per-task=4
  - name: just under the bound
    job: {metrics: {cpu: 44.9}}
    matches: true
  - name: at the bound
    job: {metrics: {cpu: 45}}
    matches: false
    found: [modest-cpu-use]
  - name: four cores
    job: {cores: 4}
    matches: true
  - name: three cores
    job: {cores: 3}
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
  - name: it had a GPU
    job: {gpus: 1}
    matches: false
  - name: it may have had a GPU
    job: {gpus: null, partition: gpu}
    matches: false
  - name: it used the one core that it asked for
    job: {cores: 100, requestedCores: 1, metrics: {cpu: 1}}
    matches: false
    found: [more-cores-than-asked]
  - name: only its first node was measured
    job: {metrics: null, nodeCount: 4, cpuSeconds: 9000, firstNodeOnly: true}
    matches: false
  - name: nothing was measured
    job: {metrics: null}
    matches: false
  - name: heavy reading is named as a possible cause
    job: {cores: 24, metrics: {cpu: 38, io-read: 850, io-write: 2}}
    matches: true
    adviceHas: ["It read and wrote 852 MB/s"]
