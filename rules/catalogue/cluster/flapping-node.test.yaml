cases:
  - name: three outages in exactly a day
    history:
      outages:
        - {nodes: "cn1", from: "2026-03-02T10:00:00Z", to: "2026-03-02T10:05:00Z"}
        - {nodes: "cn1", from: "2026-03-02T18:00:00Z", to: "2026-03-02T18:05:00Z"}
        - {nodes: "cn1", from: "2026-03-03T10:00:00Z"}
    matches: true
    nodes: cn1
    evidence: 3 outages on 1 node within 1 d
  - name: a second over a day
    history:
      outages:
        - {nodes: "cn1", from: "2026-03-02T10:00:00Z", to: "2026-03-02T10:05:00Z"}
        - {nodes: "cn1", from: "2026-03-02T18:00:00Z", to: "2026-03-02T18:05:00Z"}
        - {nodes: "cn1", from: "2026-03-03T10:00:01Z"}
    matches: false
  - name: three nodes once each
    history:
      outages:
        - {nodes: "cn[1-3]", from: "10:00", to: "10:05"}
    matches: false
  - name: two nodes are two troubles
    history:
      outages:
        - {nodes: "cn[1-2]", from: "08:00", to: "08:05"}
        - {nodes: "cn[1-2]", from: "12:00", to: "12:05"}
        - {nodes: "cn[1-2]", from: "16:00", to: "16:05"}
    matches: true
    suggestions: 2
  - name: one of three was maintenance
    history:
      outages:
        - {nodes: "cn1", from: "08:00", to: "08:05"}
        - {nodes: "cn1", from: "12:00", to: "12:05"}
        - {nodes: "cn1", from: "16:00", to: "16:05", maintenance: true}
    matches: false
  - name: nothing is known of the nodes
    matches: false
