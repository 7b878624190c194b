package org.jobverdict.service.mail;

import java.util.ArrayList;
import java.util.List;
import org.jobverdict.service.settings.PublicUrl;
import org.jobverdict.service.settings.Sections;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.springframework.core.env.Environment;

/** Logs in to the mail server and searches the directory, and sends nothing. */
public final class MailCheck implements SourceCheck {
  /** For the ServiceLoader. */
  public MailCheck() {}

  @Override
  public List<Finding> run(Environment configuration) {
    MailSettings settings = Sections.one(configuration, MailSettings.class);
    Links links = new Links(Sections.one(configuration, PublicUrl.class), settings);
    List<Finding> findings = new ArrayList<>();
    if (settings.smtp() != null) {
      Smtp smtp = new Smtp(settings);
      findings.add(check("smtp", smtp::probe, smtp.title() + " admits the service."));
      if (links.to("/") == null) {
        findings.add(
            Finding.fault(
                "",
                "mail",
                "Mails will have no link to keep a job or to opt out.",
                "Set jobverdict.public-url to the address at which users reach the service."));
      }
      if (settings.admins().isEmpty() && settings.webhook() == null) {
        findings.add(
            Finding.fault(
                "",
                "mail",
                "No administrator will hear of an opened breaker or a suggested incident.",
                "Set jobverdict.mail.admins or jobverdict.mail.webhook.url."));
      }
    }
    if (settings.ldap() != null) {
      Directory directory = new Directory(settings.ldap());
      findings.add(
          check("ldap", () -> directory.address("jobverdict"), directory.title() + " answers."));
    }
    return findings;
  }

  private static Finding check(String section, Runnable trial, String success) {
    try {
      trial.run();
      return Finding.fine("", section, success);
    } catch (Undelivered e) {
      return Finding.fault(
          "",
          section,
          String.valueOf(e.getMessage()),
          "Check that it runs, and the settings under "
              + MailSettings.PREFIX
              + "."
              + section
              + ".");
    }
  }
}
