cases:
  - name: five launch errors of three users in exactly an hour
    history:
      endings:
        - {count: 5, users: "u[1-3]", nodes: "cn1", end: "10:00", everySeconds: 900, launchError: true}
    matches: true
    nodes: cn1
    evidence: 5 failed jobs of 3 users on 1 node within 1 h
  - name: just over an hour
    history:
      endings:
        - {count: 5, users: "u[1-3]", nodes: "cn1", end: "10:00", everySeconds: 901, launchError: true}
    matches: false
  - name: four launch errors
    history:
      endings:
        - {count: 4, users: "u[1-4]", nodes: "cn1", end: "10:00", launchError: true}
    matches: false
  - name: two users
    history:
      endings:
        - {count: 50, users: "u[1-2]", nodes: "cn1", end: "10:00", launchError: true}
    matches: false
  - name: failures later in the run
    history:
      endings:
        - {count: 5, users: "u[1-3]", nodes: "cn1", end: "10:00"}
    matches: false
  - name: launch errors everywhere are a burst
    history:
      endings:
        - {count: 100, users: "u[1-7]", nodes: "cn[01-10]", end: "10:00", everySeconds: 5, launchError: true}
    matches: false
  - name: the users are not known
    history:
      endings:
        - {count: 9, nodes: "cn1", end: "10:00", launchError: true}
    matches: false
  - name: the nodes are not known
    history:
      endings:
        - {count: 9, users: "u[1-3]", end: "10:00", launchError: true}
    matches: false
