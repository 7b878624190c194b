@param String outcome
!{String icon = switch (outcome) { case "efficient" -> "check-circle-fill"; case "inefficient" -> "exclamation-triangle-fill"; case "excused" -> "shield-fill-check"; default -> "question-circle"; };}
!{String tone = switch (outcome) { case "efficient" -> "good"; case "inefficient" -> "bad"; case "excused" -> "main"; default -> "muted"; };}
<span class="pill ${tone}">@template.frame.icon(icon)${outcome}</span>
