package org.jobverdict.console.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.Test;

class AccountsTest {
  private static final String SCRIPT = "<script>alert(1)</script>";
  private static final String STATUS =
      "fetch('/api/v1/me', {headers: {Authorization: 'Bearer ' + arguments[0]}}).then(answer => arguments[1](answer.status))";

  @Test
  void loginIsMadeGivenAPasswordUsedAndDeleted() {
    Browser browser = Browser.asAdmin().open("/settings/accounts");
    browser.type("Name", SCRIPT).type("Role", "support").type("User on", "ann");
    browser.type("Password", "the first password").submit("Create login");
    assertThat(browser.text()).contains("goes with the role user alone");
    assertThat(browser.field("Name").getDomProperty("value")).isEqualTo(SCRIPT);
    assertThat(browser.field("Password").getDomProperty("value")).isEmpty();

    browser.type("Role", "user").type("Password", "the first password").submit("Create login");
    assertThat(browser.width(390).check("accounts-phone").text())
        .contains(SCRIPT + " is ready", "jobs of ann");
    browser.width(1360).submit("New password for " + SCRIPT).check("account-password");
    browser.type("New password", "the second password").submit("Set password");

    browser.signIn(SCRIPT, "the first password").check("sign-in");
    assertThat(browser.text()).contains("The name or the password is wrong.");
    browser.type("Password", "the second password").submit("Sign in");
    assertThat(browser.one(".who").getText()).isEqualTo(SCRIPT);
    for (String page : List.of("accounts", "accounts/password?login=tester", "tokens", "audit")) {
      assertThat(browser.open("/settings/" + page).text()).contains("Not allowed");
    }

    Browser.asAdmin().open("/settings/accounts").type("Who", SCRIPT).submit("End sessions");
    assertThat(browser.text()).contains(SCRIPT + " is signed out everywhere.");
    browser.type("Who", SCRIPT).submit("End sessions");
    assertThat(browser.text()).contains("There is no session of that name.");
    browser.submit("Delete " + SCRIPT);
    assertThat(Site.shared().get("/logins").toString()).doesNotContain("alert(1)");
  }

  @Test
  void tokenIsShownOnceWorksUntilRevokedAndIsAudited() {
    Browser browser = Browser.asAdmin().open("/settings/tokens");
    browser.type("Name", SCRIPT).submit("Create token").check("token-new");
    String token = browser.field("Token").getDomProperty("value");
    assertThat(browser.driver().executeAsyncScript(STATUS, token)).isEqualTo(200L);
    assertThat(browser.submit("Done").check("tokens").text()).contains(SCRIPT, "ingest");
    assertThat(browser.driver().getPageSource()).doesNotContain(token);

    browser.submit("Revoke " + SCRIPT);
    assertThat(browser.driver().executeAsyncScript(STATUS, token)).isEqualTo(401L);

    assertThat(browser.submit("Audit log").check("audit").text()).contains("tokens.revoke");
    String day = browser.one("tbody td").getText().substring(0, 10);
    assertThat(browser.submit("tokens.create").text())
        .contains(SCRIPT + " as ingest")
        .doesNotContain("tokens.revoke");
    assertThat(browser.open("/settings/audit?from=" + day + "&to=" + day).text())
        .contains("tokens.revoke");
    assertThat(browser.open("/settings/audit?to=2020-01-01").text()).contains("No change matches");
    assertThat(browser.open("/settings/audit?to=soon").text()).contains("must be a day");
  }
}
