# What springdoc cannot derive from the routes and their records. AnswersTest holds the schemas
# of answers against real ones.
openapi: 3.1.0
info:
  title: jobverdict
  version: "1"
  description: Which jobs wasted a cluster, why, and what to change.
servers:
  - url: /
security:
  - token: []
  - login: []
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    login: {type: http, scheme: basic}
  responses:
    Problem:
      description: A problem document; 429 and 503 come with Retry-After
      content:
        application/problem+json:
          schema:
            type: object
            properties:
              type: {type: string}
              title: {type: string}
              status: {type: integer}
              detail: {type: string}
              instance: {type: string}
  schemas:
    Verdict:
      description: The same object as on the command line. It has energy only where that was measured.
      type: object
      properties:
        cluster: {type: string}
        id: {type: string}
        user: {type: [string, "null"]}
        account: {type: [string, "null"]}
        partition: {type: [string, "null"]}
        name: {type: [string, "null"]}
        state: {type: [string, "null"]}
        submit: {type: [string, "null"], format: date-time}
        start: {type: [string, "null"], format: date-time}
        end: {type: [string, "null"], format: date-time}
        elapsedSeconds: {type: [integer, "null"]}
        cores: {type: [integer, "null"]}
        gpus: {type: [integer, "null"]}
        nodes: {type: array, items: {type: string}}
        usage: {$ref: "#/components/schemas/Usage"}
        atMost: {type: array, items: {type: string}}
        outcome: {type: string, enum: [efficient, inefficient, excused, unknown]}
        conclusion: {type: [string, "null"]}
        conclusions: {type: array, items: {$ref: "#/components/schemas/Conclusion"}}
        indicators: {type: array, items: {$ref: "#/components/schemas/Indicator"}}
        tags: {type: array, items: {type: string}}
        excuse: {anyOf: [{$ref: "#/components/schemas/Excuse"}, {type: "null"}]}
        incidents: {type: array, items: {$ref: "#/components/schemas/JobIncident"}}
        actions: {type: array, items: {$ref: "#/components/schemas/TakenAction"}}
        missing: {type: array, items: {type: string}}
        ruleErrors: {type: array, items: {$ref: "#/components/schemas/RuleFailure"}}
        waste: {$ref: "#/components/schemas/Waste"}
        energy: {$ref: "#/components/schemas/Energy"}
        ruleSet: {type: string}
    Usage:
      type: object
      properties:
        cpuPercent: {type: [number, "null"]}
        memoryPercent: {type: [number, "null"]}
        gpuPercent: {type: [number, "null"]}
        gpuMemoryPercent: {type: [number, "null"]}
    Conclusion:
      type: object
      properties:
        id: {type: string}
        kind: {type: string, enum: [problem, advice]}
        priority: {type: integer}
        category: {type: [string, "null"]}
        title: {type: string}
        advice: {type: string}
    Indicator:
      type: object
      properties:
        id: {type: string}
        level: {type: number}
        value: {type: [number, "null"]}
        low: {type: [number, "null"]}
        high: {type: [number, "null"]}
    Excuse:
      type: object
      properties:
        id: {type: string}
        title: {type: string}
        advice: {type: string}
        incident: {type: [integer, "null"]}
    JobIncident:
      type: object
      properties:
        id: {type: integer}
        reason: {type: string}
        group: {type: string}
        severity: {type: string}
        title: {type: string}
        from: {type: string, format: date-time}
        to: {type: [string, "null"], format: date-time}
        runShare: {type: number}
        nodeShare: {type: number}
        coversEnd: {type: boolean}
        wholeCluster: {type: boolean}
    TakenAction:
      type: object
      properties:
        id: {type: integer}
        kind: {type: string, enum: [warning, cancellation]}
        time: {type: string, format: date-time}
        policy: {type: string}
        conclusion: {type: [string, "null"]}
        cancelAfter: {type: [string, "null"], format: date-time}
    RuleFailure:
      type: object
      properties:
        rule: {type: string}
        message: {type: string}
    Waste:
      type: object
      properties:
        coreHours: {type: [number, "null"]}
        gpuHours: {type: [number, "null"]}
    Energy:
      type: object
      properties:
        kwh: {type: [number, "null"]}
        gpuKwh: {type: [number, "null"]}

    Figures:
      description: The sums and shares of a set of jobs.
      type: object
      properties:
        jobs: {type: integer}
        judgedJobs: {type: integer}
        inefficientJobs: {type: integer}
        efficientJobs: {type: integer}
        excusedJobs: {type: integer}
        unknownJobs: {type: integer}
        launchErrorJobs: {type: integer}
        interactiveJobs: {type: integer}
        lowCpuJobs: {type: integer}
        lowGpuJobs: {type: integer}
        jupyterJobs: {type: integer}
        nonParallelJobs: {type: integer}
        otherProblemJobs: {type: integer}
        cpuCores: {type: integer}
        judgedCpuCores: {type: integer}
        inefficientCpuCores: {type: integer}
        cpuSeconds: {type: integer}
        judgedCpuSeconds: {type: integer}
        inefficientCpuSeconds: {type: integer}
        gpus: {type: integer}
        judgedGpus: {type: integer}
        inefficientGpus: {type: integer}
        gpuSeconds: {type: integer}
        judgedGpuSeconds: {type: integer}
        inefficientGpuSeconds: {type: integer}
        wasteCoreHours: {type: number}
        wasteGpuHours: {type: number}
        efficientJobsPercent: {type: [number, "null"]}
        efficientCpuCoresPercent: {type: [number, "null"]}
        efficientCpuTimePercent: {type: [number, "null"]}
        efficientGpusPercent: {type: [number, "null"]}
        efficientGpuTimePercent: {type: [number, "null"]}
    ClusterStat:
      type: object
      allOf: [{$ref: "#/components/schemas/Figures"}]
      properties:
        cluster: {type: string}
        month: {type: string}
    UserStat:
      type: object
      allOf: [{$ref: "#/components/schemas/ClusterStat"}]
      properties:
        user: {type: string}
    AccountStat:
      type: object
      allOf: [{$ref: "#/components/schemas/ClusterStat"}]
      properties:
        account: {type: string}
    ClusterTotal:
      type: object
      allOf: [{$ref: "#/components/schemas/Figures"}]
      properties:
        cluster: {type: string}
        from: {type: [string, "null"], format: date-time}
        to: {type: [string, "null"], format: date-time}
    UserTotal:
      type: object
      allOf: [{$ref: "#/components/schemas/ClusterTotal"}]
      properties:
        user: {type: string}
    AccountTotal:
      type: object
      allOf: [{$ref: "#/components/schemas/ClusterTotal"}]
      properties:
        account: {type: string}
    GroupStat:
      type: object
      allOf: [{$ref: "#/components/schemas/Figures"}]
      properties:
        cluster: {type: string}
        by: {type: string}
        name: {type: [string, "null"]}
    GroupWaste:
      description: Only a ranking of users has mailsSent and lastContact.
      type: object
      properties:
        cluster: {type: string}
        by: {type: string}
        name: {type: [string, "null"]}
        jobs: {type: integer}
        inefficientJobs: {type: integer}
        unknownJobs: {type: integer}
        coreHours: {type: number}
        gpuHours: {type: number}
        wasteCoreHours: {type: number}
        wasteGpuHours: {type: number}
        mailsSent: {type: [integer, "null"]}
        lastContact: {type: [string, "null"], format: date-time}

    QueueReport:
      type: object
      properties:
        from: {type: [string, "null"], format: date-time}
        to: {type: [string, "null"], format: date-time}
        step: {type: string}
        nodes: {type: [integer, "null"]}
        cores: {type: [integer, "null"]}
        jobsSubmitted: {type: integer}
        jobsCompleted: {type: integer}
        totalSeconds: {type: [integer, "null"]}
        queueSeconds: {type: integer}
        runSeconds: {type: integer}
        usageCoefficient: {type: [number, "null"]}
        nodeLoadCoefficient: {type: [number, "null"]}
        serviceCoefficient: {type: [number, "null"]}
        coreSeconds: {type: [number, "null"]}
        busyCoreSeconds: {type: [number, "null"]}
        meanBusyCores: {type: [number, "null"]}
        utilisationPercent: {type: [number, "null"]}
        jobsWithoutCores: {type: integer}
        waitMeanSeconds: {type: [number, "null"]}
        waitP50Seconds: {type: [integer, "null"]}
        waitP90Seconds: {type: [integer, "null"]}
        waitP95Seconds: {type: [integer, "null"]}
        waitP99Seconds: {type: [integer, "null"]}
        waitMaxSeconds: {type: [integer, "null"]}
        series: {type: array, items: {$ref: "#/components/schemas/QueuePoint"}}
    QueuePoint:
      type: object
      properties:
        at: {type: string, format: date-time}
        queued: {type: integer}
        running: {type: integer}
        completed: {type: integer}

    RuleForm:
      description: It has the fields that suit the kind of its rule.
      type: [object, "null"]
      properties:
        metric: {type: string}
        reduction: {type: string, enum: [avg, min, max, avgMin, avgMax]}
        bound: {type: string, enum: [lower, upper]}
        low: {type: [number, "null"]}
        high: {type: [number, "null"]}
        priority: {type: [integer, "null"]}
        kind: {type: string, enum: [problem, advice]}
        category: {type: [string, "null"]}
        advice: {type: [string, "null"]}
        conditions: {type: array, items: {$ref: "#/components/schemas/FormCondition"}}
        keywords: {type: array, items: {type: string}}
        wholeWords: {type: array, items: {type: string}}
        indicators: {type: array, items: {$ref: "#/components/schemas/FormIndicator"}}
        requiredTags: {type: array, items: {type: string}}
        forbiddenTags: {type: array, items: {type: string}}
        otherConditions: {type: array, items: {type: string}}
    FormCondition:
      type: object
      properties:
        field: {type: string}
        metric: {type: string}
        attribute: {type: string}
        operator: {type: string}
        value: {type: [string, number, boolean, array]}
        not: {type: boolean}
    FormIndicator:
      type: object
      properties:
        id: {type: string}
        min: {type: [number, "null"]}
        max: {type: [number, "null"]}
        not: {type: boolean}
    RuleEdit:
      description: The fields of the form may also stand at the top.
      type: object
      properties:
        message: {type: [string, "null"]}
        kind: {type: string}
        file: {type: string}
        title: {type: [string, "null"]}
        description: {type: [string, "null"]}
        icon: {type: [string, "null"]}
        disabled: {type: boolean}
        form: {$ref: "#/components/schemas/RuleForm"}
    RuleOverride:
      type: object
      allOf: [{$ref: "#/components/schemas/RuleEdit"}]
      properties:
        name: {type: string}
        clusters: {type: array, items: {type: string}}
        partitions: {type: array, items: {type: string}}

    WholeIncident:
      type: object
      allOf: [{$ref: "#/components/schemas/IncidentBody"}]
      required: [reason, title, severity, from]
    IncidentEnd:
      type: object
      properties:
        to: {type: [string, "null"]}
    WholePolicy:
      type: object
      allOf: [{$ref: "#/components/schemas/PolicyBody"}]
      required: [conclusions]
    NewPolicy:
      type: object
      allOf: [{$ref: "#/components/schemas/WholePolicy"}]
      required: [id]
    ReasonBody:
      type: object
      properties:
        group: {type: string, enum: [emergency, mode-change, maintenance]}
        title: {type: string}
    NewReason:
      type: object
      allOf: [{$ref: "#/components/schemas/ReasonBody"}]
      required: [id, group, title]
      properties:
        id: {type: string}
    Attributes:
      description: A list is joined with commas.
      type: object
      additionalProperties: {type: [string, array, "null"]}
