package org.jobverdict.facts.series.line;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineProtocolTest {
  private static final String GOOD = "mem,host=a used=1i 5";

  private final List<Point> points = new ArrayList<>();
  private final List<String> complaints = new ArrayList<>();

  private void read(String text) {
    points.clear();
    complaints.clear();
    LineProtocol.read(
        text,
        new LineProtocol.Listener() {
          @Override
          public void point(int line, Point point) {
            points.add(point);
          }

          @Override
          public void bad(int line, String complaint) {
            complaints.add(line + ": " + complaint);
          }
        });
  }

  @Test
  void marksCommentsBlanksAndOtherLineEndsChangeNothing() {
    read("\uFEFF# note\r  mem,host=a  used=1i  5 \r\n\r\nmem,host=a used=1i");
    assertThat(complaints).isEmpty();
    assertThat(points)
        .containsExactly(
            new Point("mem", Map.of("host", "a"), Map.of("used", "1i"), 5L),
            new Point("mem", Map.of("host", "a"), Map.of("used", "1i"), null));
  }

  @Test
  void aStringMayHoldAnythingAndItsLinesAreCounted() {
    read("system text=\"1 day, \\\"x\\\"\ny=2\\\\\",load1=2 7\nbroken");
    assertThat(points.get(0).number("load1")).isEqualTo(2);
    assertThat(points.get(0).number("text")).isNaN();
    assertThat(complaints).containsExactly("3: there are no fields");
  }

  @ParameterizedTest
  @CsvSource({
    "1,1",
    "-1.5e3,-1500",
    "7i,7",
    "18446744073709551615u,18446744073709551615",
    "T,1",
    "false,0",
    "1d,NaN",
    "NaN,NaN",
    "Infinity,NaN",
    "0x10,NaN",
    "1.5i,NaN",
    "i,NaN",
    "1e,NaN"
  })
  void numbersAreThoseOfTheProtocol(String text, double expected) {
    read("m v=" + text);
    assertThat(points.get(0).number("v")).isEqualByComparingTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cpu",
        ",a=b v=1",
        "cpu,host v=1",
        "cpu,host= v=1",
        "cpu,a=1,a=2 v=1",
        "cpu v=",
        "cpu v=1,5 7",
        "cpu v=1 1.5",
        "cpu v=1 99999999999999999999",
        "cpu v=1 5 6",
        "cpu v=\"open"
      })
  void aBadLineCostsOnlyItself(String bad) {
    read(GOOD + "\n" + bad + "\n" + GOOD);
    assertThat(points).hasSize(2);
    assertThat(complaints).singleElement().asString().startsWith("2: ");
  }

  @Test
  void anOverlongLineIsLeftOut() {
    read("m,t=" + "x".repeat(LineProtocol.MAX_LINE) + " v=1\n" + GOOD);
    assertThat(points).hasSize(1);
    assertThat(complaints).containsExactly("1: the line is longer than 65536 characters");
  }

  @Test
  void escapedNamesComeBackAndNoiseNeverHidesTheNextLine() {
    Random random = new Random(6);
    for (int run = 0; run < 2000; run++) {
      String name = "a" + text(random, "b ,=é#");
      String escaped = name.replaceAll("[ ,=]", "\\\\$0");
      read("%1$s,%1$s=%1$s %1$s=1 2".formatted(escaped));
      assertThat(points)
          .containsExactly(new Point(name, Map.of(name, name), Map.of(name, "1"), 2L));

      read(text(random, "a1 ,=\\\"\n") + "\n" + GOOD);
      assertThat(points.get(points.size() - 1).measurement()).isEqualTo("mem");
    }
  }

  private static String text(Random random, String letters) {
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(20), 0, letters.length())
        .forEach(i -> text.append(letters.charAt(i)));
    return text.toString();
  }
}
