job:
  state: FAILED
  start: "2026-03-02T10:00:00Z"
  end: "2026-03-02T12:00:00Z"
  nodes: cn[01-02]
  cores: 8
  metrics: {cpu: 1}
cases:
  - name: it failed a minute into an emergency
    job:
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T11:59:00Z", title: Chiller 2}]
    matches: true
    adviceHas: ['ended as FAILED while the cluster was in trouble: "Chiller 2"']
  - name: it failed as the incident began
    job:
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T12:00:00Z"}]
    matches: true
  - name: it failed a second earlier
    job:
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T12:00:01Z"}]
    matches: false
  - name: the incident was over
    job:
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T11:30:00Z", to: "2026-03-02T11:59:59Z"}]
    matches: false
  - name: it timed out during network work
    job:
      state: TIMEOUT
      incidents: [{reason: network-work, group: maintenance, from: "2026-03-02T11:59:00Z"}]
    matches: true
  - name: it completed
    job:
      state: COMPLETED
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T11:59:00Z"}]
    matches: false
  - name: a login node
    job:
      incidents: [{reason: login-node-trouble, group: emergency, from: "2026-03-02T11:59:00Z"}]
    matches: false
  - name: its times are not known
    job:
      start: null
      end: null
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T11:59:00Z"}]
    matches: false
