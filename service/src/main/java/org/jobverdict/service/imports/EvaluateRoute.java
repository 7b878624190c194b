package org.jobverdict.service.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;
import static org.jobverdict.service.access.Role.USER;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictCsv;
import org.jobverdict.rules.verdict.VerdictJson;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Judges a job file and stores nothing. The body holds verdicts alone, so problems go in headers.
 */
@RestController
@Tag(name = "Imports")
class EvaluateRoute {
  private static final String PARAMETERS = Uploads.PARAMETERS + " cluster format";
  private static final int PROBLEM_HEADERS = 10;

  private final Uploads uploads;
  private final RuleSets ruleSets;
  private final ImportLimits limits;

  EvaluateRoute(Uploads uploads, RuleSets ruleSets, ImportLimits limits) {
    this.uploads = uploads;
    this.ruleSets = ruleSets;
    this.limits = limits;
  }

  @PostMapping("/api/v1/evaluate")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(
      summary = "Answers the verdicts of a job file as JSON Lines or CSV, and stores nothing",
      requestBody =
          @RequestBody(
              content = @Content(mediaType = "text/plain", schema = @Schema(type = "string"))))
  @Parameters(PARAMETERS)
  @ApiResponse(
      responseCode = "200",
      description = "A line for each verdict",
      content = {
        @Content(mediaType = "application/x-ndjson", schema = @Schema(ref = "Verdict")),
        @Content(mediaType = "text/csv", schema = @Schema(type = "string"))
      })
  Mono<Void> evaluate(ServerHttpRequest request, ServerHttpResponse response) {
    Query query = Query.of(request, PARAMETERS);
    String zone = query.text("timezone");
    ReadOptions options =
        Uploads.options(
            query,
            query.text("cluster"),
            zone == null ? Clusters.DEFAULT_ZONE : Clusters.zone(zone));
    boolean csv = Listing.Form.of(request, query) == Listing.Form.CSV;
    return uploads.read(
        request,
        options,
        upload -> ruleSets.active().flatMap(rules -> answer(upload, rules, csv, response)));
  }

  private Mono<Void> answer(
      Upload upload, RuleSet rules, boolean csv, ServerHttpResponse response) {
    if (upload.reader().table().size() == 0 && upload.rejected() > 0) {
      throw Refusal.unprocessable("No job could be read; " + describe(upload.problems().get(0)));
    }
    HttpHeaders headers = response.getHeaders();
    headers.setContentType(csv ? Listing.CSV : MediaType.APPLICATION_NDJSON);
    headers.set("Jobverdict-Rejected", Long.toString(upload.rejected()));
    list(headers, "Jobverdict-Problem", upload.problems());
    list(headers, "Jobverdict-Warning", upload.warnings());
    Flux<String> lines = upload.batches().map(batch -> lines(batch, rules, csv));
    return response.writeWith(
        (csv ? lines.startWith(VerdictCsv.header() + "\r\n") : lines)
            .limitRate(1)
            .timeout(limits.idleTimeout())
            .map(text -> response.bufferFactory().wrap(text.getBytes(UTF_8))));
  }

  private static void list(HttpHeaders headers, String name, List<Upload.ImportProblem> problems) {
    problems.stream()
        .limit(PROBLEM_HEADERS)
        .forEach(problem -> headers.add(name, describe(problem).replaceAll("[^ -~]", "?")));
  }

  private static String describe(Upload.ImportProblem problem) {
    return "line " + problem.line() + ": " + problem.message();
  }

  private static String lines(List<JobRecord> jobs, RuleSet rules, boolean csv) {
    StringBuilder text = new StringBuilder();
    for (JobRecord job : jobs) {
      Verdict verdict = rules.judge(job);
      text.append(csv ? VerdictCsv.line(verdict) : VerdictJson.line(verdict))
          .append(csv ? "\r\n" : "\n");
    }
    return text.toString();
  }
}
