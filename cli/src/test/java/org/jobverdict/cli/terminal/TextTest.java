package org.jobverdict.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void smallAmountsAreNotRoundedToNothing() {
    assertThat(Figures.amount(0)).isEqualTo("0");
    assertThat(Figures.amount(0.001)).isEqualTo("<0.1");
    assertThat(Figures.amount(9.94)).isEqualTo("9.9");
    assertThat(Figures.amount(9.96)).isEqualTo("10");
    assertThat(Figures.amount(1_234_567.8)).isEqualTo("1,234,568");
  }

  @Test
  void durationsAndSizesUseTheirLargestUnits() {
    assertThat(Figures.duration(59)).isEqualTo("59 s");
    assertThat(Figures.duration(7200)).isEqualTo("2 h");
    assertThat(Figures.duration(93_700)).isEqualTo("1 d 2 h");
    assertThat(Figures.bytes(1.5 * (1 << 30))).isEqualTo("1.5 GiB");
  }

  @Test
  void wideLettersKeepColumnsInLine() {
    Table table = new Table().text("Name").numbers("Jobs");
    table.row("計算機", "1");
    table.row("abcdef", "22");
    Page page = new Page(false);
    page.table(table);

    assertThat(page).hasToString("  Name    Jobs\n  計算機     1\n  abcdef    22\n");
  }

  @Test
  void wrappingLosesNothingAndKeepsThePercentSignWithItsNumber() {
    Page page = new Page(false);
    page.paragraph("- ", "a".repeat(95) + " 12 % " + "b".repeat(100));

    assertThat(page.toString().lines())
        .containsExactly("- " + "a".repeat(95), "  12 %", "  " + "b".repeat(98), "  bb");
  }

  @Test
  void suggestedCommandsQuoteWhatAShellWouldInterpret() {
    assertThat(SafeText.shellWord("dumps/4711_3+1.psv")).isEqualTo("dumps/4711_3+1.psv");
    assertThat(SafeText.shellWord("it's $HOME")).isEqualTo("'it'\\''s $HOME'");
  }
}
