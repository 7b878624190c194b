@import org.jobverdict.console.frame.*
@import org.jobverdict.console.drafts.*
@param Visit visit
@param Difference difference
@param Version editable = null
@if(difference.files().isEmpty())
  <p class="empty">No file differs.</p>
@endif
@if(!difference.rules().isEmpty())
  <ul class="list-unstyled">
    @for(Difference.RuleChange rule : difference.rules())
      <li class="mb-1 text-break">
        <span class="pill ${Difference.tone(rule.change())}">${rule.change()}</span>
        <strong>${rule.name()}</strong> <span class="hint me-2">${rule.kind()}</span>
        ${String.join("; ", rule.what()).replace(" -> ", " → ")}
      </li>
    @endfor
  </ul>
@endif
@for(Difference.FileChange file : difference.files())
  <details class="diff" open="${difference.files().size() <= 8}">
    <summary><code>${file.file()}</code> <span class="hint">${file.change()}</span></summary>
    <table aria-label="Lines of ${file.file()}">
      @for(Difference.Line line : file.lines())
        <tr class="${line.kind()}"><td>${line.before()}</td><td>${line.after()}</td><td>${line.sign()}</td><td>${line.text()}</td></tr>
      @endfor
    </table>
    @if(editable != null && !file.change().equals("removed"))
      <a href="${visit.href(editable.edit(file.file()))}" aria-label="Edit ${file.file()}">Edit</a>
    @endif
  </details>
@endfor
