job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: NAMD_apoa1}
    matches: true
  - name: in the command line
    job: {commandLine: srun namd3 +p8 run.conf}
    matches: true
  - name: in the script
    job: {script: module load NAMD/2.14}
    matches: true
  - name: a name that only looks alike
    job: {name: vietnamdata}
    matches: false
  - name: no text is known
    matches: false
