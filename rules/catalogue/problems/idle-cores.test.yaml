job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 1, gpus: 0, cores: 16, metrics: {cpu: 25}}
cases:
  - name: a quarter of the cores were busy
    job: {tasks: 1}
    matches: true
    advice: >-
      CPU use was 25 % of 16 cores, and at least one core was idle most of the time. Look for
      waits on files or the network and, with several cores, check that each has a task or thread
      to run. If the
      job has one task, or srun starts its tasks, set its memory with --mem and try: #SBATCH
      --cpus-per-task=5
  - name: tasks of one core get no line to paste
    job: {tasks: 16}
    matches: true
    advice: >-
      CPU use was 25 % of 16 cores, and at least one core was idle most of the time. Look for
      waits on files or the network and, with several cores, check that each has a task or thread
      to run.
  - name: a one-core job is not told to ask for fewer
    job: {cores: 1}
    matches: true
    advice: >-
      CPU use was 25 % of 1 core, and at least one core was idle most of the time. Look for
      waits on files or the network and, with several cores, check that each has a task or thread
      to run.
  - name: an idle core among busy ones
    job: {metrics: {cpu: 79.9, cpu-core: 0}}
    matches: true
  - name: overall use at the bound
    job: {metrics: {cpu: 80, cpu-core: 0}}
    matches: false
  - name: the least busy core just under the bound
    job: {metrics: {cpu: 60, cpu-core: 29.9}}
    matches: true
  - name: the least busy core at the bound
    job: {metrics: {cpu: 60, cpu-core: 30}}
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
  - name: one core that moved data
    job: {cores: 1, metrics: {cpu: 2, io-read: 1}}
    matches: false
    found: [waiting-on-io]
  - name: only the least busy core was measured
    job: {metrics: {cpu-core: 0}}
    matches: false
  - name: nothing was measured
    job: {metrics: null}
    matches: false
