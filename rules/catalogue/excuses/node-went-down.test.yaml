job:
  state: FAILED
  start: "2026-03-02T10:00:00Z"
  end: "2026-03-02T12:00:00Z"
  nodes: cn[01-02]
  cores: 8
  metrics: {cpu: 1}
cases:
  - name: a node went down two minutes later
    job:
      outages: [{nodes: cn02, from: "2026-03-02T12:02:00Z"}]
    matches: true
    adviceHas: [node cn02 went down]
  - name: exactly five minutes earlier
    job:
      outages: [{nodes: cn01, from: "2026-03-02T11:55:00Z"}]
    matches: true
  - name: a second over five minutes later
    job:
      outages: [{nodes: cn01, from: "2026-03-02T12:05:01Z"}]
    matches: false
  - name: another node
    job:
      outages: [{nodes: cn03, from: "2026-03-02T12:00:00Z"}]
    matches: false
  - name: planned maintenance began
    job:
      outages: [{nodes: cn01, from: "2026-03-02T12:02:00Z", maintenance: true}]
    matches: false
  - name: the node was back before the job began
    job:
      start: "2026-03-02T11:59:00Z"
      outages: [{nodes: cn01, from: "2026-03-02T11:56:00Z", to: "2026-03-02T11:58:00Z"}]
    matches: false
  - name: the job completed
    job:
      state: COMPLETED
      outages: [{nodes: cn01, from: "2026-03-02T12:00:00Z"}]
    matches: false
  - name: nobody saw when the node went down
    job:
      outages: [{nodes: cn01, from: "2026-03-02T12:00:00Z", startSeen: false}]
    matches: false
  - name: its nodes are not known
    job:
      nodes: null
      outages: [{nodes: cn01, from: "2026-03-02T12:00:00Z"}]
    matches: false
