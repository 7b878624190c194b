cases:
  - name: five users within exactly ten minutes
    history:
      stalls:
        - {count: 5, users: "u[1-5]", nodes: "cn[1-5]", from: "10:00", to: "10:30", everySeconds: 150}
    matches: true
    evidence: 5 stalled jobs of 5 users on 5 nodes within 10 min
  - name: just over ten minutes
    history:
      stalls:
        - {count: 5, users: "u[1-5]", nodes: "cn[1-5]", from: "10:00", to: "10:30", everySeconds: 151}
    matches: false
  - name: many jobs of four users
    history:
      stalls:
        - {count: 40, users: "u[1-4]", nodes: "cn[1-5]", from: "10:00", to: "10:30", everySeconds: 1}
    matches: false
  - name: the users are not known
    history:
      stalls:
        - {count: 40, nodes: "cn[1-5]", from: "10:00", to: "10:30", everySeconds: 1}
    matches: false
