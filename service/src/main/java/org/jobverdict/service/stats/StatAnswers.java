package org.jobverdict.service.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Objects;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.stats.StatRow;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Answers the same questions for a user, an account or a cluster, once access is settled. */
@Component
class StatAnswers {
  static final String MONTH = "format";
  static final String MONTHS = Period.PARAMETERS + " " + Listing.PARAMETERS;
  static final String TOTAL = Period.PARAMETERS + " format";

  private final Stats stats;

  StatAnswers(Stats stats) {
    this.stats = stats;
  }

  Mono<ResponseEntity<byte[]>> month(Owner owner, String text, ServerHttpRequest request) {
    Listing.Form form = Listing.Form.of(request, Query.of(request, MONTH));
    YearMonth month = MonthRange.parse(text);
    return stats
        .months(owner, MonthRange.of(month))
        .single(owner.in(month, UserStat.NONE))
        .map(stat -> one(form, stat.row()));
  }

  Mono<ResponseEntity<Flux<byte[]>>> months(Owner owner, ServerHttpRequest request) {
    Query query = Query.of(request, MONTHS);
    ZoneId zone = owner.cluster().zone();
    return stats
        .months(owner, MonthRange.of(Period.of(query, zone), zone))
        .collectList()
        .flatMap(months -> listing(owner.scope()).answer(request, query, months));
  }

  Mono<ResponseEntity<byte[]>> total(Owner owner, ServerHttpRequest request) {
    Query query = Query.of(request, TOTAL);
    Listing.Form form = Listing.Form.of(request, query);
    Period period = Period.of(query, owner.cluster().zone());
    StatRow start =
        owner
            .scope()
            .row(owner.cluster().name(), owner.name())
            .text("from", period.from())
            .text("to", period.to());
    return stats.total(owner, period).map(stat -> one(form, start.figures(stat)));
  }

  Mono<ResponseEntity<Flux<byte[]>>> users(String cluster, String text, ServerHttpRequest request) {
    YearMonth month = MonthRange.parse(text);
    Listing.Source<MonthlyStat> byName =
        new Listing.Source<>() {
          @Override
          public Flux<MonthlyStat> after(@Nullable String position, int limit) {
            return stats.users(cluster, month, Objects.requireNonNullElse(position, ""), limit);
          }

          @Override
          public String positionOf(MonthlyStat stat) {
            return stat.name();
          }
        };
    return listing(Scope.USER).answer(request, Query.of(request, Listing.PARAMETERS), byName);
  }

  private static Listing<MonthlyStat> listing(Scope scope) {
    return new Listing<>(
        stat -> stat.row().json(), MonthlyStat.csvHeader(scope), stat -> stat.row().csv());
  }

  private static ResponseEntity<byte[]> one(Listing.Form form, StatRow row) {
    return switch (form) {
      case JSON -> body(MediaType.APPLICATION_JSON, row.json());
      case NDJSON -> body(MediaType.APPLICATION_NDJSON, row.json() + "\n");
      case CSV -> body(Listing.CSV, row.csvHeader() + "\r\n" + row.csv() + "\r\n");
    };
  }

  private static ResponseEntity<byte[]> body(MediaType type, String text) {
    return ResponseEntity.ok().contentType(type).body(text.getBytes(UTF_8));
  }
}
