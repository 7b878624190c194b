@import org.jobverdict.console.frame.*
@import org.jobverdict.console.settings.*
@param Visit visit
@param PolicyPage page
!{Policy policy = page.stored() == null ? null : page.stored().policy();}
!{PolicyForm form = page.form();}
@template.settings.frame(visit = visit, title = policy == null ? "New policy" : policy.title(), tab = "Policies", content = @`
@template.frame.error(page.error())
@if(policy != null)
  <form class="panel d-flex flex-wrap gap-3 justify-content-between align-items-center" method="post">
    @template.frame.csrf(visit.shell())
    <input type="hidden" name="version" value="${policy.version()}">
    <div>
      @template.settings.state(policy) ${policy.course()}
      <div class="hint">${policy.armed() ? "Armed since " + visit.time(policy.armedSince()) + "." : policy.enabled() ? "Until it is armed, it only records what it would have done." : "It does not even rehearse. Enable it below."}</div>
      <div id="unsaved" hidden="${!page.unsaved()}">@template.frame.icon("pencil") The terms below differ from the saved ones. Save them before arming, or <a href="${visit.href(policy.page(""))}">go back to those</a>.</div>
      @for(String note : policy.notes())<div>@template.frame.icon("exclamation-triangle") ${note}</div>@endfor
    </div>
    <div class="d-flex gap-2">
      @if(policy.armed())
        <button class="btn btn-primary" name="do" value="disarm">Disarm</button>
      @elseif(policy.enabled())
        <button class="btn btn-primary" name="do" value="arm" disabled="${page.unsaved()}" aria-describedby="unsaved" data-confirm="Arm the saved terms? ${policy.course()}">Arm</button>
      @endif
      <button class="btn btn-outline-danger" name="do" value="delete" data-confirm="Delete this policy?">Delete</button>
    </div>
  </form>
@endif
@if(page.trial() != null)
  @template.settings.trial(visit, page.trial())
@endif
<form class="panel terms" method="post" id="terms">
  @template.frame.csrf(visit.shell())
  <div class="columns column-gap-5">
    <div>
      <div class="fields mb-3">
        @if(policy == null)
          @template.settings.field(form, "id", "Id", "Small letters, digits and dashes", true)
        @else
          <input type="hidden" name="version" value="${form.text("version")}">
        @endif
        @template.settings.field(form, "title", "Title", "Shown in mails")
      </div>
      <fieldset>
        <legend>When a running job shows any of these problems</legend>
        <div class="problems">
          @for(var problem : page.choices().entrySet())
            <label class="form-check"><input class="form-check-input" type="checkbox" name="conclusions" value="${problem.getKey()}" checked="${form.conclusions().contains(problem.getKey())}"> ${problem.getKey()}<span class="hint d-block">${problem.getValue()}</span></label>
          @endfor
        </div>
      </fieldset>
      <fieldset>
        <legend>Where</legend>
        <div class="fields">
          @template.settings.field(form, "clusters", "Clusters", "With commas; empty for all")
          @template.settings.field(form, "partitions", "Partitions", "With commas; empty for all")
        </div>
      </fieldset>
    </div>
    <div>
      <fieldset>
        <legend>Steps</legend>
        <div class="fields">
          @template.settings.field(form, "minimumRunTime", "Minimum run time", "Such as 90m or 2h", true)
          @template.settings.field(form, "window", "Window", "How long it must show", true)
          @template.settings.field(form, "grace", "Grace", "After each warning", true)
        </div>
        @template.settings.tick(form, "twice", "Warn a second time")
        @template.settings.tick(form, "cancel", "Cancel the job after the last warning")
        @template.settings.tick(form, "ownerMayKeep", "Its owner may keep it")
        @template.settings.tick(form, "enabled", "Enabled: it rehearses, and can be armed")
      </fieldset>
      <fieldset>
        <legend>Exempt</legend>
        <div class="fields">
          @template.settings.field(form, "users", "Users")
          @template.settings.field(form, "accounts", "Accounts")
        </div>
        <div class="fields">
          @template.settings.field(form, "qos", "QOS")
          @template.settings.field(form, "reservations", "Reservations")
        </div>
      </fieldset>
    </div>
  </div>
  <div class="filters justify-content-between border-top pt-3">
    <div><button class="btn btn-primary">${policy == null ? "Create" : "Save"}</button>
      @if(policy != null && policy.armed())<span class="hint ms-2">Harsher terms or another window disarm it.</span>@endif</div>
    @if(policy != null)
      <div class="filters">
        <label>Jobs that ended from <input class="form-control" type="date" name="from" value="${visit.field("from", java.time.LocalDate.ofInstant(visit.now(), visit.zone()).minusDays(30))}"></label>
        <label>Before <input class="form-control" type="date" name="to" value="${visit.field("to")}"></label>
        <button class="btn btn-outline-primary" name="do" value="try">Try on past jobs</button>
      </div>
    @endif
  </div>
</form>
@if(policy != null)
  @template.settings.actions(visit, page.stored())
  <script type="module" src="${visit.shell().asset("settings/policy.js")}"></script>
@endif
`)
