job: {state: COMPLETED, elapsedSeconds: 3600, nodeCount: 2, cores: 40, metrics: {cpu: 99, load: 80}}
cases:
  - name: four processes for each core
    matches: true
    advice: >-
      The load average was well above the 20 cores that the job had on each node, so processes
      were queuing for a core or for storage. Keep tasks times threads within the cores. For
      OpenMP, set OMP_NUM_THREADS to the value of --cpus-per-task.
  - name: just over the bound
    job: {metrics: {cpu: 99, load: 24.1}}
    matches: true
  - name: at the bound
    job: {metrics: {cpu: 99, load: 24}}
    matches: false
  - name: whole nodes
    job:
      allocation:
        - {node: cn1, cores: 20, nodeCores: 20}
        - {node: cn2, cores: 20, nodeCores: 20}
    matches: true
  - name: the nodes were shared
    job:
      allocation:
        - {node: cn1, cores: 20, nodeCores: 128}
        - {node: cn2, cores: 20, nodeCores: 128}
    matches: false
  - name: an upper bound cannot prove high load
    job: {metrics: {cpu: 99, load: {avg: 80, atMost: true}}}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the load was not measured
    job: {metrics: {cpu: 99}}
    matches: false
