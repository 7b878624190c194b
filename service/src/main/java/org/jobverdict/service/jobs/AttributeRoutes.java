package org.jobverdict.service.jobs;

import static org.jobverdict.service.access.Role.INGEST;
import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jobverdict.facts.json.JobJson;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Names;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** A change answers nothing, since a token that may only send must not learn what is stored. */
@RestController
@RequestMapping("/api/v1/clusters/{cluster}/{kind:jobs|users|accounts}/{name}/attributes")
@Tag(name = "Attributes")
class AttributeRoutes {
  private final Clusters clusters;
  private final Attributes attributes;
  private final StaleJobs stale;

  AttributeRoutes(Clusters clusters, Attributes attributes, StaleJobs stale) {
    this.clusters = clusters;
    this.attributes = attributes;
    this.stale = stale;
  }

  @GetMapping
  @Allow({SUPPORT, PORTAL})
  @Operation(summary = "The attributes attached to one of the jobs, users or accounts")
  Mono<Map<String, String>> get(
      @PathVariable String cluster,
      @PathVariable @Schema(allowableValues = {"jobs", "users", "accounts"}) String kind,
      @PathVariable String name) {
    return clusters.require(cluster).then(attributes.of(cluster, subject(kind), name));
  }

  @PutMapping
  @Allow(INGEST)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Replaces them; the verdicts follow within seconds")
  Mono<Void> put(
      @PathVariable String cluster,
      @PathVariable @Schema(allowableValues = {"jobs", "users", "accounts"}) String kind,
      @PathVariable String name,
      @RequestBody @Schema(ref = "Attributes") JsonNode body) {
    return change(cluster, subject(kind), name, before -> JobJson.attributes(body));
  }

  @PatchMapping
  @Allow(INGEST)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Sets those that are given, and removes those given as null")
  Mono<Void> patch(
      @PathVariable String cluster,
      @PathVariable @Schema(allowableValues = {"jobs", "users", "accounts"}) String kind,
      @PathVariable String name,
      @RequestBody @Schema(ref = "Attributes") JsonNode body) {
    return change(
        cluster,
        subject(kind),
        name,
        before -> {
          Map<String, String> after = new TreeMap<>(before);
          after.keySet().removeAll(body.propertyNames());
          after.putAll(JobJson.attributes(body));
          return after;
        });
  }

  private Mono<Void> change(
      String cluster, Subject subject, String name, UnaryOperator<Map<String, String>> edit) {
    return clusters
        .createdAndLocked(
            cluster,
            locked ->
                attributes
                    .of(cluster, subject, Names.checked(subject.kind, name))
                    .flatMap(
                        before -> {
                          Map<String, String> after = Names.checkedAttributes(edit.apply(before));
                          return after.equals(before)
                              ? Mono.<Void>empty()
                              : attributes
                                  .replace(cluster, subject, name, after)
                                  .then(stale.mark(cluster, subject, name));
                        }))
        .onErrorMap(
            BadRecordException.class, fault -> Refusal.unprocessable(fault.getMessage() + "."));
  }

  private static Subject subject(String kind) {
    return switch (kind) {
      case "jobs" -> Subject.JOB;
      case "users" -> Subject.USER;
      default -> Subject.ACCOUNT;
    };
  }
}
