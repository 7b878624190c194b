@param String severity
!{String icon = switch (severity) { case "critical" -> "exclamation-octagon-fill"; case "warning" -> "exclamation-triangle-fill"; default -> "info-circle-fill"; };}
!{String tone = switch (severity) { case "critical" -> "bad"; case "warning" -> "warn"; default -> "muted"; };}
<span class="pill ${tone}">@template.frame.icon(icon)${severity}</span>
