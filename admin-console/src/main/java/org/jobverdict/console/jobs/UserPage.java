package org.jobverdict.console.jobs;

import java.time.Instant;
import java.util.List;
import org.jobverdict.console.frame.Chart;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.frame.Words;
import org.jspecify.annotations.Nullable;

/**
 * A user's year, with the contacts that they had in it.
 *
 * @param mails those that the mail server took, newest first
 * @param consultations newest first; empty for the user, who may not read the staff's notes
 * @param error why a consultation was not recorded
 */
public record UserPage(
    String user,
    Year year,
    List<Mail> mails,
    List<Consultation> consultations,
    List<Effect> effects,
    @Nullable String error)
    implements Page {
  /** A mail to the user. */
  public record Mail(String template, Instant accepted, @Nullable String subject) {}

  /** A talk of the staff with the user. */
  public record Consultation(String id, Instant time, @Nullable String note, String author) {}

  /** The change of efficient time around a contact, in percentage points. */
  public record Effect(
      String kind,
      @Nullable String policy,
      Instant time,
      @Nullable Double changePoints,
      boolean complete,
      String method) {
    public String contact() {
      return switch (kind) {
        case "policy" -> "First mail of " + policy;
        case "digest" -> "First weekly digest";
        default -> "Consultation";
      };
    }

    public String change() {
      if (changePoints == null) {
        return "too few jobs to compare";
      }
      String sign = changePoints > 0 ? "+" : changePoints < 0 ? "−" : "";
      return sign + Words.number(Math.abs(changePoints)) + " points" + (complete ? "" : " so far");
    }
  }

  @Override
  public String template() {
    return "jobs/user.jte";
  }

  /** A page under the user's, for the same year. */
  public Link under(Visit visit, String path) {
    return visit.passing(visit.under("/users/{}" + path, user), "to");
  }

  public Link yearsOn(Visit visit, int years) {
    return under(visit, "").with("to", year.last().plusYears(years));
  }

  public Link inYear(Link link) {
    return link.with("from", year.first()).with("to", year.last());
  }

  /** Monthly statistics go to everyone, so they mark nothing. */
  public Chart efficiency(Visit visit) {
    Chart chart = year.efficiency();
    for (Mail mail : mails) {
      if (!mail.template().equals("monthly-stats")) {
        double at = year.position(mail.accepted().atZone(visit.zone()));
        chart = chart.band("Mail", "muted", at, at);
      }
    }
    for (Effect effect : effects) {
      if (effect.kind().equals("consultation")) {
        double at = year.position(effect.time().atZone(visit.zone()));
        chart = chart.band("Consultation", "main", at, at);
      }
    }
    return chart;
  }
}
