package org.jobverdict.service.stats;

import static org.jobverdict.service.access.Role.PORTAL;
import static org.jobverdict.service.access.Role.SUPPORT;
import static org.jobverdict.service.access.Role.USER;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jobverdict.rules.stats.StatRow;
import org.jobverdict.rules.stats.Sum;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.stats.ContactSource.Contacts;
import org.jobverdict.service.stats.Groups.Group;
import org.jobverdict.service.stats.Groups.Order;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}")
@Tag(name = "Statistics")
class GroupRoutes {
  private static final String GROUPS =
      Grouping.PARAMETER + " " + Period.PARAMETERS + " " + Listing.PARAMETERS;
  private static final String RANKING = GROUPS + " sort";

  private final Clusters clusters;
  private final Groups groups;
  private final ContactSource contacts;

  GroupRoutes(Clusters clusters, Groups groups, ContactSource contacts) {
    this.clusters = clusters;
    this.groups = groups;
    this.contacts = contacts;
  }

  @GetMapping("/stats/groups")
  @Allow({SUPPORT, PORTAL})
  @Operation(
      summary =
          "The figures of a period for each value of an attribute, or each user, account, partition, application or conclusion")
  @Parameters(GROUPS)
  @Answers(schema = "GroupStat")
  Mono<ResponseEntity<Flux<byte[]>>> groups(
      @PathVariable String cluster, Caller caller, ServerHttpRequest request) {
    return answer(
        cluster,
        caller,
        request,
        Query.of(request, GROUPS),
        Order.NAME,
        (row, group) -> row.figures(group.stat()));
  }

  @GetMapping("/waste")
  @Allow({SUPPORT, PORTAL, USER})
  @Operation(summary = "Who or what wasted the most in a period")
  @Parameters(RANKING)
  @Answers(schema = "GroupWaste")
  Mono<ResponseEntity<Flux<byte[]>>> waste(
      @PathVariable String cluster, Caller caller, ServerHttpRequest request) {
    Query query = Query.of(request, RANKING);
    Order order =
        query.choice("sort", "waste", "gpu-waste").equals("waste")
            ? Order.CORE_WASTE
            : Order.GPU_WASTE;
    if (!Grouping.of(query).word().equals("user")) {
      return answer(cluster, caller, request, query, order, GroupRoutes::withWaste);
    }
    return contacts
        .on(cluster)
        .flatMap(
            known ->
                answer(
                    cluster,
                    caller,
                    request,
                    query,
                    order,
                    (row, group) ->
                        withContacts(withWaste(row, group), group.name(), known, caller)));
  }

  private Mono<ResponseEntity<Flux<byte[]>>> answer(
      String cluster,
      Caller caller,
      ServerHttpRequest request,
      Query query,
      Order order,
      BiFunction<StatRow, Group, StatRow> figures) {
    Grouping grouping = Grouping.of(query);
    StatRow start = StatRow.EMPTY.text("cluster", cluster).text("by", grouping.word());
    Function<Group, StatRow> row = group -> figures.apply(start.text("name", group.name()), group);
    Listing<Group> listing =
        new Listing<>(
            row.andThen(StatRow::json),
            row.apply(new Group(null, UserStat.NONE)).csvHeader(),
            row.andThen(StatRow::csv));
    return clusters
        .require(cluster)
        .flatMap(found -> groups.of(caller, found, Period.of(query, found.zone()), grouping, order))
        .flatMap(all -> listing.answer(request, query, all));
  }

  /** An account's leader sees its jobs, but not what its members were told about any job. */
  private static StatRow withContacts(
      StatRow row, @Nullable String user, Map<String, Contacts> known, Caller caller) {
    if (user == null || (caller.user() != null && !user.equals(caller.user()))) {
      return row.whole("mailsSent", null).text("lastContact", null);
    }
    Contacts had = known.getOrDefault(user, Contacts.NONE);
    return row.whole("mailsSent", had.mailsSent()).text("lastContact", had.last());
  }

  private static StatRow withWaste(StatRow row, Group group) {
    UserStat stat = group.stat();
    return row.sums(stat, Sum.JOBS, Sum.INEFFICIENT_JOBS, Sum.UNKNOWN_JOBS)
        .decimal("coreHours", stat.hours(Sum.CPU_SECONDS))
        .decimal("gpuHours", stat.hours(Sum.GPU_SECONDS))
        .sums(stat, Sum.WASTE_CORE_HOURS, Sum.WASTE_GPU_HOURS);
  }
}
