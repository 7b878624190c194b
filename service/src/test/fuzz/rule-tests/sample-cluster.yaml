history:
  partitions: [{name: cpu, nodes: "cn[001-010]"}]
cases:
  - name: two outages
    history:
      outages:
        - {nodes: "cn[001-004]", from: "10:00", to: "11:00:30", reason: fan}
      incidents:
        - {reason: education, group: mode-change, from: "08:00"}
      endings:
        - {end: "10:02", count: 6, everySeconds: 10, users: "u[1-3]", nodes: "cn[001-004]", partition: cpu}
      stalls:
        - {from: "09:00", to: "09:30", count: 2}
      services:
        - {name: lustre, state: critical, load: 5, from: "09:00", to: "10:00"}
    matches: true
    suggestions: 2
    nodes: cn[001-005]
    evidence: outdated
