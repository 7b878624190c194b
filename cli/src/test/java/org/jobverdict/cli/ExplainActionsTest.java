package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.cli.terminal.Surroundings;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.rules.verdict.ExplainedAction.JudgedWindow;
import org.jobverdict.rules.verdict.ExplainedAction.OwnersMail;
import org.jobverdict.rules.verdict.ExplainedAction.WindowMetric;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.ExplanationJson;
import org.jobverdict.rules.verdict.VerdictJson;
import org.junit.jupiter.api.Test;

/** A stand-in on loopback answers with the service's own writers; JobActionsTest has its side. */
class ExplainActionsTest {
  private static final Instant START = Instant.parse("2026-03-02T08:00:00Z");

  private static Instant hour(int hour) {
    return START.plusSeconds(3600L * hour);
  }

  private static ExplainedAction action(String kind, int hour, String detail, OwnersMail mail) {
    JudgedWindow window =
        new JudgedWindow(
            hour(hour - 1),
            hour(hour),
            hour(hour),
            "7",
            "inefficient",
            "Idle cores",
            "Work.",
            List.of(new WindowMetric("cpu", 0.25, 1.5, false, 0.98, true, "prometheus")));
    return new ExplainedAction(
        hour,
        kind,
        hour(hour),
        "idle",
        3,
        null,
        detail,
        "no-cpu-use",
        kind.equals("warning") ? hour(hour + 1) : null,
        window,
        mail);
  }

  private static String explain(ExplainedAction... actions) throws Exception {
    JobRecord.Builder job = JobRecord.builder("c", "1");
    job.user = "u1";
    job.state = JobState.CANCELLED;
    job.start = START;
    job.elapsedSeconds = 3 * 3600L;
    Explanation explanation = RuleSet.compile(RuleFiles.builtIn()).explain(job.build());
    byte[] list = ("{\"items\":[" + VerdictJson.line(explanation.verdict()) + "]}").getBytes(UTF_8);
    byte[] full = ExplanationJson.write(explanation, List.of(actions));
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write(exchange.getRequestURI().getPath().endsWith("/full") ? full : list);
          exchange.close();
        });
    server.start();
    try {
      Map<String, String> variables =
          Map.of(
              "JOBVERDICT_URL",
              "http://127.0.0.1:" + server.getAddress().getPort(),
              "JOBVERDICT_TOKEN",
              "t");
      Run run =
          Run.in(
              new Surroundings(variables, false, false, "jobverdict"),
              "",
              "explain",
              "--cluster=c",
              "--timezone=Europe/Berlin",
              "1");
      assertThat(run.err()).isEmpty();
      return run.out();
    } finally {
      server.stop(0);
    }
  }

  @Test
  void cancelledJobShowsTheMeasurementsAndTheMailThatLedToIt() throws Exception {
    String page =
        explain(
            action(
                "warning",
                1,
                "Warning 1 of 1.",
                new OwnersMail(
                    1, "accepted", hour(1), "Job 1 is idle", "Hello,\n\nJob \u001b[2Jx idles.\n")),
            action("refusal", 2, "The cap was reached.", null),
            action(
                "cancellation", 3, "Cancelled.", new OwnersMail(2, "waiting", null, null, null)));

    assertThat(page)
        .contains(
            "  The policy idle cancelled it at 2026-03-02 12:00, after 1 warning; see below.\n",
            """
            Warned at 2026-03-02 10:00
              Warning 1 of 1.
              Policy      idle, version 3
              Deadline    2026-03-02 11:00
              Problem     Idle cores (no-cpu-use)
              Window      2026-03-02 09:00 to 2026-03-02 10:00, judged by version 7 of the rules
              Metric  Mean  Peak  Covered  Source
              cpu     0.25   1.5     98 %  prometheus
              Mail        accepted by the mail server at 2026-03-02 10:00
              Subject     Job 1 is idle
              | Hello,
              |
              | Job \\u001b[2Jx idles.

            Held back at 2026-03-02 11:00
              The cap was reached.

            Cancelled at 2026-03-02 12:00
            """,
            "  Mail        not accepted by the mail server (waiting)\n");
  }

  @Test
  void jobThatWasOnlyWarnedOrLeftAloneSaysNoMore() throws Exception {
    assertThat(explain(action("warning", 1, "Warning 1 of 2.", null)))
        .contains("It has had 1 warning")
        .doesNotContain("cancelled it", "Mail");
    assertThat(explain()).doesNotContain("see below", "Warned");
  }
}
