@param org.jobverdict.console.drafts.Version version
<span class="pill ${version.draft() ? "warn" : version.retired() ? "muted" : "good"}">@template.frame.icon(version.draft() ? "pencil" : version.retired() ? "archive" : "check-circle-fill")${version.status()}</span>
