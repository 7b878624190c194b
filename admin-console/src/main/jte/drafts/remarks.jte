@import org.jobverdict.console.frame.*
@import org.jobverdict.console.drafts.*
@param Visit visit
@param Version version
@param java.util.List<Checks.Remark> remarks
@param String kind
@if(!remarks.isEmpty())
  <ul class="remarks ${kind.equals("Warning") ? "warn" : "bad"}">
    @for(Checks.Remark remark : remarks)
      <li data-file="${remark.file()}" data-line="${remark.line()}">
        <strong>@template.frame.icon(kind.equals("Warning") ? "exclamation-triangle" : "x-octagon") ${kind}</strong>
        @if(!remark.file().isEmpty())
          <a href="${visit.href(version.edit(remark.file()).with("line", remark.line() > 0 ? remark.line() : null))}">${remark.place()}</a>
        @endif
        <span>${remark.message()}</span>
      </li>
    @endfor
  </ul>
@endif
