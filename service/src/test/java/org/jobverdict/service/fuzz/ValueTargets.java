package org.jobverdict.service.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.DateTimeException;
import java.util.List;
import java.util.function.Consumer;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.queue.QueuePeriod;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Durations;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.PeriodBounds;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.States;
import org.jobverdict.facts.text.Times;
import org.jobverdict.facts.text.Tres;

/** The readers of single values. Each line of the input goes to each of them. */
final class ValueTargets {
  private static final List<Target> READERS =
      List.of(
          cell(Durations::wallTime),
          cell(Durations::cpuTime),
          cell(text -> Durations.raw(text, 60)),
          cell(Numbers::count),
          cell(text -> Numbers.size(text, 1)),
          cell(States::parse),
          cell(ValueTargets::time),
          cell(text -> Tres.parse(text).memoryBytes()),
          cell(text -> Tres.parse(text).assignGpus(JobRecord.builder("c", "1"))),
          Target.refusingBy(IllegalArgumentException.class, ofText(ValueTargets::hosts)),
          Target.refusingBy(IllegalArgumentException.class, ofText(QueuePeriod::parseStep)),
          ValueTargets::bound);

  private ValueTargets() {}

  /** Accepts it if every reader takes one of its lines. */
  static boolean value(byte[] input) throws Exception {
    boolean accepted = true;
    for (Target reader : READERS) {
      boolean any = false;
      for (String line : new String(input, UTF_8).split("\n", -1)) {
        any |= reader.accepts(line.getBytes(UTF_8));
      }
      accepted &= any;
    }
    return accepted;
  }

  private static void time(String text) {
    Times times = new Times(ReadOptions.in(JobTargets.ZONE));
    times.learnOrderFrom(text);
    times.parse(text);
  }

  private static void hosts(String list) {
    List<String> hosts = HostList.expand(list);
    assertThat(hosts.size()).isEqualTo(HostList.count(list));
    assertThat(hosts.stream().mapToInt(String::length).max().orElseThrow()).isBetween(1, 255);
  }

  private static boolean bound(byte[] input) {
    try {
      assertThat(PeriodBounds.parse(new String(input, UTF_8), JobTargets.ZONE, true))
          .isBetween(PeriodBounds.EARLIEST, PeriodBounds.LATEST);
      return true;
    } catch (DateTimeException refusal) {
      return false;
    }
  }

  private static Target cell(Consumer<String> reader) {
    return Target.refusingBy(BadRecordException.class, ofText(reader));
  }

  private static Target ofText(Consumer<String> reader) {
    return input -> {
      reader.accept(new String(input, UTF_8));
      return true;
    };
  }
}
