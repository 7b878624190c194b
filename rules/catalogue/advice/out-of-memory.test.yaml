job: {state: OUT_OF_MEMORY, elapsedSeconds: 3600, nodeCount: 1, cores: 8, memoryBytes: 16G}
cases:
  - name: killed although the recorded peak is low
    job: {peakMemoryBytes: 1G, metrics: {cpu: 95}}
    matches: true
    notFound: [too-much-memory, excess-memory]
    advice: >-
      The job, or one of its steps, was killed for lack of memory. It had 16 GiB in all. Ask for
      more, or make the program hold less at once. If the nodes have that much, replace the memory
      request with this amount per node: #SBATCH --mem=32G
  - name: the line to paste is for one node
    job: {nodeCount: 4}
    matches: true
    adviceHas: ["--mem=8G"]
  - name: it failed for another reason
    job: {state: FAILED}
    matches: false
  - name: the allocation is not known
    job: {memoryBytes: null}
    matches: true
    advice: >-
      The job, or one of its steps, was killed for lack of memory. Ask for more, or make the
      program hold less at once.
  - name: the state is not known
    job: {state: null}
    matches: false
