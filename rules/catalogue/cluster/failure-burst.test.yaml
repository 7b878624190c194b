cases:
  - name: fifteen failures of five users on five nodes
    history:
      endings:
        - {count: 15, users: "u[1-5]", nodes: "cn[1-5]", end: "10:00", everySeconds: 30}
    matches: true
    suggestions: 1
    evidence: 15 failed jobs of 5 users on 5 nodes within 7 min
  - name: fourteen
    history:
      endings:
        - {count: 14, users: "u[1-5]", nodes: "cn[1-5]", end: "10:00"}
    matches: false
  - name: far above the usual fifth
    history:
      endings:
        - {count: 400, users: "u[01-40]", nodes: "cn[01-50]", end: "00:00", everySeconds: 100}
        - {count: 1600, users: "u[01-40]", nodes: "cn[01-50]", end: "00:00", everySeconds: 25, state: COMPLETED}
        - {count: 80, users: "u[01-20]", nodes: "cn[01-30]", end: "10:00", everySeconds: 3}
    matches: true
    suggestions: 1
  - name: a busy cluster on which a third always fails
    history:
      endings:
        - {count: 2000, users: "u[01-40]", nodes: "cn[01-50]", end: "00:00", everySeconds: 20}
        - {count: 4000, users: "u[01-40]", nodes: "cn[01-50]", end: "00:00", everySeconds: 10, state: COMPLETED}
    matches: false
  - name: one user's array
    history:
      endings:
        - {count: 400, users: "u[01-40]", nodes: "cn[01-50]", end: "00:00", everySeconds: 100}
        - {count: 1600, users: "u[01-40]", nodes: "cn[01-50]", end: "00:00", everySeconds: 25, state: COMPLETED}
        - {count: 500, users: "ann", nodes: "cn[01-50]", end: "10:00", everySeconds: 1}
    matches: false
  - name: one bad node
    history:
      endings:
        - {count: 400, users: "u[01-40]", nodes: "cn[01-50]", end: "00:00", everySeconds: 100}
        - {count: 1600, users: "u[01-40]", nodes: "cn[01-50]", end: "00:00", everySeconds: 25, state: COMPLETED}
        - {count: 500, users: "u[01-40]", nodes: "cn07", end: "10:00", everySeconds: 1}
    matches: false
  - name: jobs that a mass failure killed
    history:
      outages:
        - {nodes: "cn[01-10]", from: "10:05"}
      endings:
        - {count: 40, users: "u[1-8]", nodes: "cn[01-10]", end: "10:00"}
    matches: false
  - name: an incident covers it
    history:
      incidents:
        - {reason: cooling-failure, group: emergency, from: "10:05"}
      endings:
        - {count: 40, users: "u[1-8]", nodes: "cn[01-10]", end: "10:00"}
    matches: false
  - name: the users are not known
    history:
      endings:
        - {count: 40, nodes: "cn[01-10]", end: "10:00"}
    matches: false
