package org.jobverdict.service.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.stream.IntStream;
import org.jobverdict.service.settings.PublicUrl;
import org.jobverdict.service.settings.SettingException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MailSettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          smtp.host=mx.invalid                                   | from is needed
          from=a@b smtp.host=mx.invalid:25                       | port is a setting
          from=a@b smtp.host=mx.invalid smtp.pasword=hush        | Did you mean "password"
          from=a@b smtp.host=mx.invalid smtp.security=ssl        | starttls, tls, none
          from=a@b smtp.host=mx.invalid smtp.password=hush       | go together
          from=a@b smtp.host=mx.invalid smtp.user=u smtp.password=hush smtp.security=none | only with
          from=nobody                                            | from must
          admins=a@b,c                                           | admins must
          address-pattern=example.org                            | address-pattern must
          address-pattern=u@{user}                               | address-pattern must
          job-link=/jobs/{job}                                   | job-link must
          retry=30                                               | its unit
          retry=1h                                               | retry-max
          webhook.url=hush                                       | url must
          ldap.url=ldap://dir.invalid                            | base must
          ldap.url=ldap://dir.invalid ldap.base=o=x ldap.filter=(uid=u) | filter must
          ldap.url=ldap://dir.invalid ldap.base=o=x ldap.user=u ldap.password=hush | ldaps
          """)
  void aWrongSettingIsNamedWithoutItsSecret(String settings, String words) {
    assertThatThrownBy(() -> Settings.of(settings.split(" ", -1)))
        .isInstanceOf(SettingException.class)
        .hasMessageContainingAll("jobverdict.mail", words)
        .hasMessageNotContaining("hush");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a@b@c",
        "a@b,c@d",
        "a%b.org@c",
        "b!a@c",
        "a b@c",
        "a@b\n",
        "<a@b>",
        "a..b@c",
        "ü@b",
        "@b"
      })
  void anAddressIsOneMailboxAndNoMore(String text) {
    assertThat(MailSettings.isAddress(text)).isFalse();
    assertThat(MailSettings.isAddress("o'x.y+hpc@mail.example-1.org")).isTrue();
  }

  @Test
  void pausesDoubleUpToTheLimit() {
    MailSettings usual = Settings.of();
    assertThat(
            IntStream.of(1, 2, 3, 5, 6, 64, Integer.MAX_VALUE)
                .mapToObj(n -> usual.pauseAfter(n).toSeconds()))
        .containsExactly(30L, 60L, 120L, 480L, 600L, 600L, 600L);
  }

  @Test
  void linksNeedThePublicUrlOrAPortal() {
    assertThat(new Links(new PublicUrl(""), Settings.of()).job("a", "1", null)).isNull();
    assertThat(
            new Links(new PublicUrl("https://site.invalid/jv/"), Settings.of())
                .job("a", "7+0", Instant.EPOCH))
        .isEqualTo("https://site.invalid/jv/clusters/a/jobs/7%2B0?submit=1970-01-01T00:00:00Z");
    Links portal =
        new Links(
            new PublicUrl(""), Settings.of("job-link=https://portal.invalid/{cluster}?job={id}"));
    assertThat(portal.job("a", "1&x", null)).isEqualTo("https://portal.invalid/a?job=1%26x");
    assertThat(portal.to("/keep")).isNull();
    assertThatThrownBy(() -> new PublicUrl("site.invalid")).hasMessageContaining("public-url");
  }

  @Test
  void doctorSaysNothingOfMailThatIsNotSetUp() {
    assertThat(new MailCheck().run(Settings.environment())).isEmpty();
  }
}
