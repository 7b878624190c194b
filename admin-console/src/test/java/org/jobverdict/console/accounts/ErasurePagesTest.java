package org.jobverdict.console.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.Test;

class ErasurePagesTest {
  @Test
  void anAdminErasesAUserOnlyByTypingTheNameTwice() {
    Site.shared()
        .api("POST", "/tokens", "{\"name\": \"t\", \"role\": \"user\", \"user\": \"<b>leaver\"}");
    assertThat(Browser.as("helper", "support").open("/settings/accounts/erase").text())
        .contains("Not allowed");
    Browser browser =
        Browser.asAdmin().open("/settings/accounts").submit("Erase a user's personal data");

    browser
        .type("User", "<b>leaver")
        .type("The same name again", "leaver")
        .submit("Erase for good");
    assertThat(browser.check("erase").text()).contains("The two names differ.");
    browser.type("User", "leaver").type("The same name again", "leaver").submit("Erase for good");
    assertThat(browser.text()).contains("Nothing is stored about a user of that name.");
    assertThat(Site.shared().get("/tokens").toString()).contains("leaver");

    browser.type("User", "<b>leaver").type("The same name again", "<b>leaver");
    assertThat(browser.submit("Erase for good").text()).contains("The user is erased.");
    assertThat(Site.shared().get("/tokens").toString()).doesNotContain("leaver");
  }
}
