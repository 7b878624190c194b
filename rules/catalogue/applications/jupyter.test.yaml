job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: sys/dashboard/JupyterLab}
    matches: true
  - name: in the command line
    job: {commandLine: srun --pty jupyter-notebook}
    matches: true
  - name: in the script
    job: {script: python -m jupyterhub.singleuser}
    matches: true
  - name: a name that only looks alike
    job: {name: jupiter-moons}
    matches: false
  - name: no text is known
    matches: false
