@import org.jobverdict.console.frame.*
@param Visit visit
@param org.jobverdict.console.accounts.ErasurePages.Confirm page
@template.frame.layout(visit = visit, title = "Erase a user", section = "Settings", crumbs = @`<a href="${visit.href(Link.to("/settings/accounts"))}">Logins</a>`, content = @`
@template.frame.error(page.error())
<form class="panel col-lg-6" method="post" action="${visit.href(Link.to("/settings/accounts/erase"))}">
  @template.frame.csrf(visit.shell())
  <p>This erases one user's personal data on all clusters, and <strong>cannot be undone</strong>.</p>
  <ul>
    <li>Their jobs stay in the totals under a meaningless name, without names, commands, scripts or attributes.</li>
    <li>Their logins, tokens and addresses are deleted, as is the text of their mails, disputes and consultations.</li>
    <li>Backups, logs and Slurm keep what they have. Jobs that are still running, or are imported again, come back under the user's name.</li>
  </ul>
  <label class="form-label" for="user">User</label>
  <input class="form-control mb-3" id="user" name="user" value="${visit.field("user")}" autocomplete="off" required autofocus>
  <label class="form-label" for="again">The same name again</label>
  <input class="form-control mb-3" id="again" name="again" autocomplete="off" required>
  <button class="btn btn-danger">Erase for good</button>
</form>
`)
