job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 8
  cores: 512
  metrics: {packet-size: 80, mpi-packets: 2000000}
cases:
  - name: millions of small messages
    matches: true
    advice: >-
      Packets on the interconnect held 80 B on average, so much time goes into sending them.
      Gather small messages into larger ones, or give each task more work by using fewer tasks
      with more threads.
  - name: just under the size
    job: {metrics: {packet-size: 255, mpi-packets: 2000000}}
    matches: true
  - name: at the size
    job: {metrics: {packet-size: 256, mpi-packets: 2000000}}
    matches: false
  - name: at the rate
    job: {metrics: {packet-size: 80, mpi-packets: 100000}}
    matches: true
  - name: just under the rate
    job: {metrics: {packet-size: 80, mpi-packets: 99999}}
    matches: false
  - name: one node
    job: {nodeCount: 1}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the size is not known
    job: {metrics: {mpi-packets: 2000000}}
    matches: false
