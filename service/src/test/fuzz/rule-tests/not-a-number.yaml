# Shared.
job:
  state: FAILED
  start: .nan
  end: "2026-03-02T12:00:00Z"
  nodes: cn[01-02]
  cores: 2
  metrics: {cpu: 1}
cases:
  - name: idle # why
    job:
      incidents: [{reason: disk-work, group: maintenance, from: "2026-03-02T11:59:00Z", nodes: cn01}]
      outages: [{nodes: "cn[01-02]", from: "2026-03-02T12:02:00Z", maintenance: false}]
    matches: true
    adviceHas: ['CPU use']
    found: [low]
    notFound:
      - big
  - name: outdated
    job: {cores: 8, state: null}
    matches: false
    advice: >
      Some
      words
    outcome: efficient
    conclusion: null
    missing: []
