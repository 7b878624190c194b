cases:
  - name: exactly half an hour
    history:
      outages:
        - {nodes: "cn1", from: "10:00", to: "10:30"}
    matches: true
    nodes: cn1
    evidence: 1 outage on 1 node
  - name: a second less
    history:
      outages:
        - {nodes: "cn1", from: "10:00", to: "10:29:59"}
    matches: false
  - name: three nodes together are one trouble
    history:
      outages:
        - {nodes: "cn[1-2]", from: "10:00", to: "12:00"}
        - {nodes: "cn3", from: "10:04", to: "12:00"}
    matches: true
    suggestions: 1
  - name: a mass failure
    history:
      outages:
        - {nodes: "cn[1-9]", from: "10:00", to: "12:00"}
    matches: false
  - name: a flapping node
    history:
      outages:
        - {nodes: "cn1", from: "08:00", to: "09:00"}
        - {nodes: "cn1", from: "12:00", to: "13:00"}
        - {nodes: "cn1", from: "16:00", to: "17:00"}
    matches: false
  - name: a node that was drained for eating jobs
    history:
      outages:
        - {nodes: "cn1", from: "10:10", to: "14:00"}
      endings:
        - {count: 5, users: "u[1-3]", nodes: "cn1", end: "10:00", launchError: true}
    matches: false
  - name: an incident that was dated later names the node
    history:
      outages:
        - {nodes: "cn1", from: "08:00", to: "12:00"}
      incidents:
        - {reason: cooling-failure, group: emergency, from: "10:05", nodes: cn1}
    matches: false
  - name: an incident on another node
    history:
      outages:
        - {nodes: "cn1", from: "10:10", to: "12:00"}
      incidents:
        - {reason: cooling-failure, group: emergency, from: "10:05", nodes: cn2}
    matches: true
  - name: planned maintenance
    history:
      outages:
        - {nodes: "cn1", from: "10:00", to: "12:00", maintenance: true}
    matches: false
  - name: nobody knows yet how long it lasts
    history:
      outages:
        - {nodes: "cn1", from: "10:00"}
    matches: false
