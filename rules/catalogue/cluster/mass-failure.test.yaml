history:
  partitions: [{name: cpu, nodes: "cn[001-100]"}, {name: gpu, nodes: "gpu[01-10]"}, {name: fat, nodes: fat1}]
cases:
  - name: five nodes within exactly ten minutes
    history:
      outages:
        - {nodes: "cn[001-004]", from: "10:00"}
        - {nodes: "cn005", from: "10:10"}
    matches: true
    nodes: cn[001-005]
    evidence: 5 outages on 5 nodes within 10 min
  - name: the fifth comes a second late
    history:
      outages:
        - {nodes: "cn[001-004]", from: "10:00"}
        - {nodes: "cn005", from: "10:10:01"}
    matches: false
  - name: a fifth of a partition
    history:
      outages:
        - {nodes: "gpu[01-02]", from: "10:00"}
    matches: true
  - name: the only node of a partition
    history:
      outages:
        - {nodes: "fat1", from: "10:00"}
    matches: false
  - name: trouble that spreads is one suggestion
    history:
      outages:
        - {nodes: "gpu[01-02]", from: "10:00"}
        - {nodes: "cn[001-005]", from: "10:08"}
        - {nodes: "cn[006-020]", from: "10:16"}
    matches: true
    suggestions: 1
    nodes: cn[001-020],gpu[01-02]
  - name: two failures hours apart
    history:
      outages:
        - {nodes: "cn[001-005]", from: "10:00", to: "11:00"}
        - {nodes: "cn[001-005]", from: "15:00"}
    matches: true
    suggestions: 2
  - name: planned maintenance
    history:
      outages:
        - {nodes: "cn[001-100]", from: "10:00", maintenance: true}
    matches: false
  - name: already down when observation began
    history:
      outages:
        - {nodes: "cn[001-010]", from: "10:00", startSeen: false}
    matches: false
  - name: an incident covers it
    history:
      outages:
        - {nodes: "cn[001-010]", from: "10:00"}
      incidents:
        - {reason: cooling-failure, group: emergency, from: "10:05"}
    matches: false
  - name: teaching on the whole cluster explains nothing
    history:
      outages:
        - {nodes: "cn[001-010]", from: "10:00"}
      incidents:
        - {reason: education, group: mode-change, from: "08:00"}
    matches: true
  - name: a course explains why its nodes were drained
    history:
      outages:
        - {nodes: "cn[001-010]", from: "10:00", reason: for the course}
      incidents:
        - {reason: education, group: mode-change, from: "08:00", nodes: "cn[001-010]"}
    matches: false
  - name: but not why they stopped responding
    history:
      outages:
        - {nodes: "cn[001-010]", from: "10:00", reason: Not responding}
      incidents:
        - {reason: education, group: mode-change, from: "08:00", nodes: "cn[001-010]"}
    matches: true
  - name: trouble with a login node explains no outage
    history:
      outages:
        - {nodes: "cn[001-010]", from: "10:00"}
      incidents:
        - {reason: login-node-trouble, group: emergency, from: "08:00"}
    matches: true
  - name: the partitions are not known
    history:
      partitions: null
      outages:
        - {nodes: "gpu[01-02]", from: "10:00"}
    matches: false
