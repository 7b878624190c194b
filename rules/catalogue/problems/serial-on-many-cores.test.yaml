job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 1, gpus: 0, cores: 10, metrics: {cpu: 10}}
cases:
  - name: one of ten cores was busy
    matches: true
    advice: >-
      The job had 10 cores and kept 1 core busy, which suggests that the program ran serially.
      Turn on its threads, or start it with srun if it uses MPI. If it cannot run in parallel, set
      its memory with --mem and use: #SBATCH --nodes=1 --ntasks=1 --cpus-per-task=1
  - name: half a core
    job: {metrics: {cpu: 5}}
    matches: true
  - name: just under half a core
    job: {metrics: {cpu: 4.9}}
    matches: false
  - name: 1.1 cores
    job: {metrics: {cpu: 11}}
    matches: true
  - name: just over 1.1 cores
    job: {metrics: {cpu: 11.1}}
    matches: false
  - name: four cores
    job: {cores: 4, metrics: {cpu: 25}}
    matches: true
  - name: three cores
    job: {cores: 3, metrics: {cpu: 33}}
    matches: false
  - name: steps of one task
    job: {tasks: 1}
    matches: true
  - name: a step of two tasks
    job: {tasks: 2}
    matches: false
  - name: an upper bound cannot prove that a core was busy
    job: {metrics: {cpu: {avg: 10, atMost: true}}}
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
  - name: nothing was measured
    job: {metrics: null}
    matches: false
