@import org.jobverdict.console.frame.*
@import org.jobverdict.console.settings.*
@param Visit visit
@param TemplatePages.Wording page
!{TemplatePages.Template stored = page.stored();}
@template.settings.frame(visit = visit, title = "Mail template: " + stored.name(), tab = "Mail templates", content = @`
@template.frame.error(page.error())
<div class="columns">
  <form class="panel" method="post">
    @template.frame.csrf(visit.shell())
    <h2>Wording</h2>
    <p class="hint">${stored.description()}</p>
    <label class="form-label" for="subject">Subject</label>
    <input class="form-control source mb-3" id="subject" name="subject" value="${visit.field("subject", stored.subject())}" required>
    <label class="form-label" for="text">Plain text</label>
    <textarea class="form-control source mb-3" id="text" name="text" rows="14" required>${"\n" + visit.field("text", stored.text())}</textarea>
    <label class="form-label" for="html">HTML <span class="hint">empty for plain mail</span></label>
    <textarea class="form-control source mb-3" id="html" name="html" rows="14">${"\n" + visit.field("html", stored.html())}</textarea>
    <p class="hint"><code>{{name}}</code> gives a value, <code>{{#name}}…{{/name}}</code> repeats for a list or shows if there is one, and <code>{{^name}}…{{/name}}</code> shows if there is none.
      This mail has ${String.join(", ", stored.names())}.</p>
    <div class="filters">
      <button class="btn btn-outline-primary" name="do" value="preview">Preview</button>
      <button class="btn btn-primary" name="do" value="save">Save</button>
      @if(stored.edited() != null)
        <button class="btn btn-outline-danger ms-auto" name="do" value="reset" formnovalidate data-confirm="Drop this site's wording?">Back to the default</button>
      @endif
    </div>
  </form>
  <section class="panel">
    <h2>With example values @if(!visit.form().isEmpty())<span class="pill warn">not saved</span>@endif</h2>
    @if(page.preview() == null)
      <p class="empty">There is no preview until the wording is mended.</p>
    @else
      <p class="user-text"><strong>${page.preview().subject()}</strong></p>
      <pre>${page.preview().text()}</pre>
      @if(!page.preview().html().isEmpty())
        <h3>As HTML <span class="hint fw-normal">without images, scripts and links</span></h3>
        <iframe class="mail-frame" name="mail" title="The mail as HTML" sandbox></iframe>
        <form id="html-preview" method="post" target="mail" action="${visit.href(stored.page("/html"))}">
          @template.frame.csrf(visit.shell())
          <input type="hidden" name="html" value="${visit.field("html", stored.html())}">
        </form>
        <script type="module" src="${visit.shell().asset("settings/preview.js")}"></script>
      @endif
    @endif
  </section>
</div>
`)
