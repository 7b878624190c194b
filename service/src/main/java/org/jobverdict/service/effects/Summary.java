package org.jobverdict.service.effects;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.effects.Effect.Freed;
import org.jobverdict.service.effects.Effect.Side;
import org.jspecify.annotations.Nullable;

/**
 * The effects of one policy, of digests, or of consultations, added up.
 *
 * @param compared the effects with judged time on both sides. Only their jobs are in {@code before}
 *     and {@code after}, so that a user who left does not look like one who improved.
 */
@Schema(name = "EffectTotal")
record Summary(
    String kind,
    @Nullable String policy,
    long users,
    long mailsSent,
    @JsonUnwrapped Freed freed,
    long compared,
    long improved,
    long worsened,
    Side before,
    Side after) {

  /** By kind and policy. */
  static List<Summary> of(List<Effect> effects) {
    return effects.stream()
        .collect(
            Collectors.groupingBy(
                each -> each.kind() + " " + each.policy(), TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(Summary::ofAlike)
        .toList();
  }

  private static Summary ofAlike(List<Effect> alike) {
    List<Effect> compared = alike.stream().filter(each -> each.changePoints() != null).toList();
    List<Double> changes =
        compared.stream().map(each -> Objects.requireNonNull(each.changePoints())).toList();
    return new Summary(
        alike.get(0).kind(),
        alike.get(0).policy(),
        alike.stream().map(Effect::user).distinct().count(),
        alike.stream().mapToLong(Effect::mailsSent).sum(),
        alike.stream().map(Effect::freed).reduce(Freed.NONE, Freed::plus),
        compared.size(),
        changes.stream().filter(change -> change > 0).count(),
        changes.stream().filter(change -> change < 0).count(),
        pooled(compared, Effect::before),
        pooled(compared, Effect::after));
  }

  private static Side pooled(List<Effect> effects, Function<Effect, UserStat> side) {
    return Side.of(
        UserStat.of(
            sum ->
                effects.stream()
                    .map(each -> side.apply(each).get(sum))
                    .reduce(BigDecimal.ZERO, BigDecimal::add)));
  }
}
