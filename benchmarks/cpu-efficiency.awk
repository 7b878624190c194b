# The script that administrators write for themselves: CPU efficiency of each job, and nothing else.
function seconds(text,    part, count, days, total, i) {
  days = 0
  if (split(text, part, "-") == 2) { days = part[1]; text = part[2] }
  count = split(text, part, ":")
  for (i = 1; i <= count; i++) total = total * 60 + part[i]
  return days * 86400 + total
}

BEGIN { FS = "|" }

NR == 1 {
  for (i = 1; i <= NF; i++) column[$i] = i
  id = column["JobID"]; elapsed = column["Elapsed"]; cpus = column["NCPUS"]; used = column["TotalCPU"]
  next
}

index($id, ".") == 0 {
  held = seconds($elapsed) * $cpus
  if (held > 0) printf "%s %.2f\n", $id, 100 * seconds($used) / held
  else print $id, "unknown"
}
