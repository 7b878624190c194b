package org.jobverdict.service.mail;

import org.jobverdict.service.settings.Sections;
import org.springframework.core.env.Environment;
import org.springframework.mock.env.MockEnvironment;

/** Settings written as key=value, where jobverdict.mail may be left out. */
final class Settings {
  private Settings() {}

  static MockEnvironment environment(String... settings) {
    MockEnvironment environment = new MockEnvironment();
    for (String setting : settings) {
      String[] pair = setting.split("=", 2);
      environment.setProperty(
          (pair[0].startsWith("jobverdict.") ? "" : "jobverdict.mail.") + pair[0], pair[1]);
    }
    return environment;
  }

  static MailSettings of(String... settings) {
    return Sections.one(checked(environment(settings)), MailSettings.class);
  }

  private static Environment checked(Environment configuration) {
    Sections.all(configuration);
    return configuration;
  }
}
