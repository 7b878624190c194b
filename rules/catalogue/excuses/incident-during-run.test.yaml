job:
  state: COMPLETED
  start: "2026-03-02T10:00:00Z"
  end: "2026-03-02T12:00:00Z"
  nodes: cn[01-02]
  cores: 8
  metrics: {cpu: 1}
cases:
  - name: an emergency for three quarters of the run
    job:
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T09:00:00Z", to: "2026-03-02T11:30:00Z", title: Chiller 2}]
    matches: true
    adviceHas: ['for 75 % of the run: "Chiller 2" (cooling failure).']
  - name: exactly half of the run
    job:
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T11:00:00Z"}]
    matches: true
  - name: a second under half
    job:
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T11:00:01Z"}]
    matches: false
  - name: on one of its nodes
    job:
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T09:00:00Z", nodes: "cn[02-09]"}]
    matches: true
  - name: on other nodes
    job:
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T09:00:00Z", nodes: "cn[03-09]"}]
    matches: false
  - name: disk work
    job:
      incidents: [{reason: disk-work, group: maintenance, from: "2026-03-02T09:00:00Z"}]
    matches: true
  - name: other maintenance
    job:
      incidents: [{reason: power-work, group: maintenance, from: "2026-03-02T09:00:00Z"}]
    matches: false
  - name: a login node
    job:
      incidents: [{reason: login-node-trouble, group: emergency, from: "2026-03-02T09:00:00Z"}]
    matches: false
  - name: a change of mode
    job:
      incidents: [{reason: education, group: mode-change, from: "2026-03-02T09:00:00Z"}]
    matches: false
  - name: a running job and an open incident
    job:
      state: RUNNING
      end: null
      elapsedSeconds: 3600
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T10:20:00Z"}]
    matches: true
  - name: its nodes are not known, and the incident names some
    job:
      nodes: null
      incidents: [{reason: cooling-failure, group: emergency, from: "2026-03-02T09:00:00Z", nodes: cn01}]
    matches: false
  - name: no incident
    matches: false
