job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 4
  cores: 128
  cpuSeconds: 110000
  firstNodeOnly: true
cases:
  - name: it is advised, not accused
    matches: true
    missing: [cpu]
    advice: >-
      The job had 4 nodes, but Slurm measured only the first, so its use cannot be judged. If the
      program works across nodes, start it with srun so that all of them are measured. If it does
      not, ask for one node.
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: a summary covers every node
    job: {metrics: {cpu: {avg: 95, source: summary}}}
    matches: false
  - name: every node was measured
    job: {firstNodeOnly: false}
    matches: false
  - name: nothing was measured
    job: {firstNodeOnly: null, cpuSeconds: null}
    matches: false
