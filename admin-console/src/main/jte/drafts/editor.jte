@import org.jobverdict.console.frame.*
@import org.jobverdict.console.drafts.*
@param Visit visit
@param Editor page
!{Version version = page.version();}
@template.frame.layout(visit = visit, title = page.exists() ? Editor.name(page.file()) : "New file", section = "Rules", head = @`
<link rel="stylesheet" href="${visit.shell().asset("codemirror/lib/codemirror.css")}">
<link rel="stylesheet" href="${visit.shell().asset("codemirror/addon/hint/show-hint.css")}">
<link rel="stylesheet" href="${visit.shell().asset("drafts/drafts.css")}">
@for(String part : java.util.List.of("lib/codemirror", "addon/mode/simple", "addon/hint/show-hint", "addon/edit/matchbrackets", "mode/yaml/yaml"))
  <script defer src="${visit.shell().asset("codemirror/" + part + ".js")}"></script>
@endfor
<script type="module" src="${visit.shell().asset("drafts/editor.js")}"></script>
`, crumbs = @`
<a href="${visit.href(Link.to("/rules"))}">Rules</a> <a href="${visit.href(version.page(""))}">${version.name()}</a>
`, actions = @`
@template.drafts.status(version)
@if(page.exists() && version.texts().containsKey(page.partner()))
  <a class="btn btn-outline-primary" href="${visit.href(version.edit(page.partner()))}">${page.ofTests() ? "Its rule" : "Its tests"}</a>
@elseif(page.exists() && !page.ofTests())
  <a class="btn btn-outline-primary" href="${visit.href(version.edit(page.partner()))}">Write its tests</a>
@endif
@if(version.draft())
  <a class="btn btn-primary" href="${visit.href(version.page("/review"))}">Review and publish</a>
@endif
`, content = @`
<div class="workbench">
  <div>
    <form class="panel" id="editor" method="post" action="${visit.href(version.edit(page.file()))}" data-vocabulary="${visit.data(version.route("/vocabulary"))}" data-unsaved="${String.valueOf(page.refused())}">
      @template.frame.csrf(visit.shell())
      @if(page.refused())
        @template.frame.error("Nothing was saved. Your text is still here; mend it and save again.")
      @endif
      @template.drafts.remarks(visit, version, page.checks().errors(), "Error")
      <label class="d-flex align-items-center gap-2 mb-2"><span class="form-label m-0">Path</span>
        <input class="form-control font-monospace" name="path" value="${visit.field("path", page.path())}" required spellcheck="false"></label>
      <textarea class="form-control font-monospace" name="text" rows="20" aria-label="Text of the file" spellcheck="false">${"\n" + visit.field("text", page.text())}</textarea>
      <p class="hint mt-1">Ctrl+Space completes, Ctrl+S saves, Ctrl+] and Ctrl+[ indent, and Tab leaves the editor.</p>
      <div class="filters">
        <label class="flex-grow-1">Why, for the history <input class="form-control" name="message" value="${visit.field("message")}" maxlength="1000"></label>
        <button class="btn btn-primary">Save as a draft</button>
        @if(page.exists())
          <button class="btn btn-outline-danger" name="do" value="delete" formnovalidate data-confirm="Make a draft without this file${page.ofTests() ? "" : " and its tests"}?">Delete the file</button>
        @endif
      </div>
    </form>
    @if(page.checks().tests() != null || !page.checks().warnings().isEmpty())
      <section class="panel">
        <h2>Tests and warnings</h2>
        @if(page.checks().tests() != null)
          <p>${Words.count(page.checks().tests().passed(), "test")} passed, and ${page.checks().tests().failed() == 0 ? "none" : Words.number(page.checks().tests().failed())} failed.</p>
        @endif
        @template.drafts.remarks(visit, version, page.checks().failures(), "Failed")
        @template.drafts.remarks(visit, version, page.checks().warnings(), "Warning")
      </section>
    @endif
    <section class="panel" id="trial">
      <h2>Try on a job</h2>
      @if(visit.clusters().isEmpty())
        <p class="empty">No jobs are stored yet.</p>
      @else
        <div class="filters mb-3">
          <label>Cluster <select class="form-select" form="editor" name="cluster">@template.drafts.clusters(visit, visit.field("cluster", visit.query("cluster")))</select></label>
          <label>Job id <input class="form-control" form="editor" name="job" value="${visit.field("job", visit.query("job"))}" size="12"></label>
          <button class="btn btn-outline-primary" form="editor">Save and try</button>
        </div>
        @template.frame.error(page.trialError())
        @if(page.trial() != null)
          @template.drafts.trial(visit, page)
        @endif
      @endif
    </section>
  </div>
  <nav class="panel files" aria-label="Files">
    <div class="d-flex justify-content-between align-items-baseline"><h2>Files</h2><a href="${visit.href(version.page("/edit"))}">New file</a></div>
    <input class="form-control form-control-sm mb-2" type="search" aria-label="Find a file" placeholder="Find a file">
    @for(var folder : page.folders().entrySet())
      <details open="${page.exists() && folder.getKey().equals(Editor.folder(page.file()))}">
        <summary>${folder.getKey().isEmpty() ? "top level" : folder.getKey()} <span class="hint">${folder.getValue().size()}</span></summary>
        @for(String file : folder.getValue())
          <a href="${visit.href(version.edit(file))}" aria-current="${file.equals(page.file()) ? "page" : null}">${Editor.name(file)}</a>
        @endfor
      </details>
    @endfor
  </nav>
</div>
`)
