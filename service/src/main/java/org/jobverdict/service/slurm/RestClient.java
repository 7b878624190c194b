package org.jobverdict.service.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jobverdict.facts.live.Accounting;
import org.jobverdict.facts.live.ControllerJob;
import org.jobverdict.facts.live.NodeSize;
import org.jobverdict.facts.live.Placement;
import org.jobverdict.facts.live.Queued;
import org.jobverdict.facts.live.RestAnswers;
import org.jobverdict.service.remote.BoundedClient;
import org.jobverdict.service.remote.SourceFault;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.web.util.UriUtils;

/** Asks slurmrestd, with a JSON Web Token. */
final class RestClient implements JobControl {
  private static final int OLDEST = 38;
  private static final int NEWEST = 45;

  /** From this version on, queries are read by the same code as bodies, with other habits. */
  private static final int REWRITTEN = 40;

  /**
   * Slurm 23.02 to 24.05 read DELETE job/7_3 as job 7, the whole array, in all versions but the
   * oldest. No such server has this version.
   */
  private static final int KNOWS_TASKS_AGAIN = 42;

  private static final int CONNECTIONS = 4;
  private static final Pattern NOTHING = Pattern.compile("Nothing found with query|Invalid job id");
  private static final Pattern REFUSED = Pattern.compile("(?i)authenticat|token|permission denied");

  private final String cluster;
  private final String section;
  private final SlurmSettings settings;
  private final BoundedClient http;

  /** Such as 38; 0 until it is known. */
  private volatile int version;

  RestClient(String cluster, SlurmSettings settings) {
    this.cluster = cluster;
    this.settings = settings;
    section = SlurmSettings.section(cluster);
    http =
        new BoundedClient(
            "slurmrestd", section, settings.timeout(), CONNECTIONS, SlurmSettings.MAX_ANSWER_MIB);
  }

  @Override
  public Accounting listed(Instant from, @Nullable Instant to) {
    // In newer versions one flag switches the defaults off, so they are spelled out.
    String defaults =
        version() < REWRITTEN
            ? ""
            : "&show_duplicates=true&disable_truncate_usage_time=true&scheduler_unset=true";
    return accounting(
        "skip_steps=true"
            + defaults
            + "&start_time="
            + Answers.time(from)
            + (to == null ? "" : "&end_time=" + Answers.time(to)));
  }

  /** By query, since the route for one job gives only one run of some. */
  @Override
  public Accounting jobs(Collection<String> keys) {
    // Newer versions do not split at commas, whatever their description says.
    String between = version() < REWRITTEN ? "%2C" : "&step=";
    List<String> ids = keys.stream().map(key -> Answers.checked(key).replace("+", "%2B")).toList();
    return ids.isEmpty() ? Accounting.NONE : accounting("step=" + String.join(between, ids));
  }

  private Accounting accounting(String query) {
    return ask("slurmdb", "jobs?" + query, answer -> Accounting.read(answer, cluster, null))
        .orElse(Accounting.NONE);
  }

  @Override
  public List<Queued> queue() {
    return ask("slurm", "jobs", RestAnswers::queue).orElse(List.of());
  }

  @Override
  public byte[] nodes() {
    return ask("slurm", "nodes", answer -> answer).orElse(new byte[0]);
  }

  @Override
  public Map<String, NodeSize> sizes() {
    return ask("slurm", "nodes", RestAnswers::sizes).orElse(Map.of());
  }

  @Override
  public Map<String, Placement> placements(Set<String> rawIds, Map<String, NodeSize> sizes) {
    List<String> paths =
        rawIds.size() > Answers.ASKED_SINGLY
            ? List.of("jobs")
            : rawIds.stream().map(id -> "job/" + Answers.checked(id)).toList();
    Map<String, Placement> placements = new HashMap<>();
    for (String path : paths) {
      ask("slurm", path, answer -> RestAnswers.placements(answer, rawIds, sizes))
          .ifPresent(placements::putAll);
    }
    return placements;
  }

  /** The controller's routes have no script. */
  @Override
  public @Nullable String script(String rawId) {
    return null;
  }

  @Override
  public List<ControllerJob> controlled(String number) {
    return ask("slurm", "job/" + Answers.checked(number), RestAnswers::controlled)
        .orElse(List.of());
  }

  @Override
  public @Nullable String obstacle(ControllerJob job) {
    return target(job, version()) == null
        ? "This version of slurmrestd would cancel the task's whole array with it."
        : null;
  }

  @Override
  public void cancel(ControllerJob job) {
    int number = version();
    String target = target(job, number);
    if (target == null) {
      throw new SourceFault("slurmrestd cannot cancel this task alone", "no request was sent");
    }
    BoundedClient.Answer answer =
        send(HttpMethod.DELETE, "slurm", number, "job/" + Answers.checked(target));
    List<String> refusals = read("slurm", answer, RestAnswers::refusals).orElse(List.of());
    if (!refusals.isEmpty()) {
      throw new SourceFault(
          "slurmrestd reported an error " + SourceFault.quote(String.join("; ", refusals)),
          "check that " + section + ".user is a Slurm operator");
    }
  }

  /** The id by which a version reaches this job and no other; null if there is none. */
  private static @Nullable String target(ControllerJob job, int number) {
    if (number == OLDEST || number >= KNOWS_TASKS_AGAIN) {
      return job.id();
    }
    return job.hasNumberOfItsArray() ? null : job.rawId();
  }

  @Override
  public String rightToCancel() {
    String user = settings.user();
    if (user == null) {
      return "To cancel jobs, the token must be that of root, SlurmUser or an operator";
    }
    try {
      String path = "user/" + UriUtils.encodePathSegment(user, UTF_8);
      return JobControl.rightOf(user, ask("slurmdb", path, RestAnswers::adminLevel).orElse(""));
    } catch (SourceFault e) {
      return JobControl.unknownRight(e);
    }
  }

  @Override
  public void close() {
    http.close();
  }

  private <T> Optional<T> ask(String api, String path, Function<byte[], T> reader) {
    return read(api, send(HttpMethod.GET, api, version(), path), reader);
  }

  /**
   * Empty if Slurm found nothing, which it reports as an error. Errors may come with status 200.
   */
  private <T> Optional<T> read(
      String api, BoundedClient.Answer answer, Function<byte[], T> reader) {
    int status = answer.status();
    if (status == 401 || status == 403 || status == 511) {
      throw new SourceFault("slurmrestd refused the token with status " + status, renewToken());
    }
    if (status != 200 && (answer.body().length == 0 || answer.body()[0] != '{')) {
      // Slurm may have been upgraded.
      version = 0;
      throw new SourceFault(
          "slurmrestd answered status " + status + " under /" + api,
          "check "
              + section
              + ".url and api-version, and that slurmrestd loads its "
              + api
              + " plugin");
    }
    String fix = "check that " + section + ".url leads to slurmrestd";
    List<String> errors = Answers.read("slurmrestd", fix, () -> RestAnswers.errors(answer.body()));
    if (!errors.isEmpty() && errors.stream().allMatch(NOTHING.asPredicate())) {
      return Optional.empty();
    }
    if (status != 200 || !errors.isEmpty()) {
      String words = errors.isEmpty() ? "status " + status : String.join("; ", errors);
      throw new SourceFault(
          "slurmrestd reported an error " + SourceFault.quote(words),
          REFUSED.matcher(words).find()
              ? renewToken()
              : "check that "
                  + (api.equals("slurm") ? "slurmctld" : "slurmdbd")
                  + " runs, or "
                  + renewToken());
    }
    return Optional.of(Answers.read("slurmrestd", fix, () -> reader.apply(answer.body())));
  }

  private String renewToken() {
    return "renew " + section + ".token with scontrol token";
  }

  /** The configured one, or else the newest that the server has. */
  private int version() {
    String configured = settings.apiVersion();
    if (configured != null) {
      return Integer.parseInt(configured.substring("v0.0.".length()));
    }
    int known = version;
    if (known > 0) {
      return known;
    }
    for (int tried = NEWEST; tried >= OLDEST; tried--) {
      int status = send(HttpMethod.GET, "slurm", tried, "ping").status();
      if (status != 404) {
        // A refusal or a proxy's error says nothing about the version.
        version = status == 200 ? tried : 0;
        return tried;
      }
    }
    throw new SourceFault(
        "slurmrestd offers none of the versions v0.0." + OLDEST + " to v0.0." + NEWEST,
        "check " + section + ".url, or set api-version");
  }

  private BoundedClient.Answer send(HttpMethod method, String api, int number, String path) {
    String url = settings.url() + "/" + api + "/v0.0." + number + "/" + path;
    return requireNonNull(http.send(method, url, this::headers, "").block());
  }

  private HttpHeaders headers() {
    // As scontrol token prints it.
    String token = requireNonNull(settings.token()).reveal().replaceFirst("^SLURM_JWT=", "");
    if (!token.matches("\\p{Graph}+")) {
      throw new SourceFault("The token for slurmrestd is not one word", renewToken());
    }
    HttpHeaders headers = new HttpHeaders();
    headers.set(HttpHeaders.ACCEPT, "application/json");
    headers.set("X-SLURM-USER-TOKEN", token);
    if (settings.user() != null) {
      headers.set("X-SLURM-USER-NAME", settings.user());
    }
    return headers;
  }
}
