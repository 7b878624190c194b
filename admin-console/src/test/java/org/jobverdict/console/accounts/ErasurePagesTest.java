package org.jobverdict.console.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.Test;

class ErasurePagesTest {
  @Test
  void anAdminErasesAUserOnlyByTypingTheNameTwice() {
    Site.shared()
        .api("POST", "/tokens", "{\"name\": \"t\", \"role\": \"user\", \"user\": \"<b>erasee\"}");
    assertThat(Browser.as("helper", "support").open("/settings/accounts/erase").text())
        .contains("Not allowed");
    Browser browser =
        Browser.asAdmin().open("/settings/accounts").submit("Erase a user's personal data");

    browser
        .type("User", "<b>erasee")
        .type("The same name again", "erasee")
        .submit("Erase for good");
    assertThat(browser.check("erase").text()).contains("The two names differ.");
    browser.type("User", "erasee").type("The same name again", "erasee").submit("Erase for good");
    assertThat(browser.text()).contains("Nothing is stored about a user of that name.");
    assertThat(Site.shared().get("/tokens").toString()).contains("erasee");

    browser.type("User", "<b>erasee").type("The same name again", "<b>erasee");
    assertThat(browser.submit("Erase for good").text()).contains("The user is erased.");
    assertThat(Site.shared().get("/tokens").toString()).doesNotContain("erasee");
  }
}
