job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: OpenFOAM-v2312}
    matches: true
  - name: in the command line
    job: {commandLine: srun simpleFoam -parallel}
    matches: true
  - name: in the script
    job: {script: decomposePar -force}
    matches: true
  - name: a name that only looks alike
    job: {name: metal-foam}
    matches: false
  - name: no text is known
    matches: false
