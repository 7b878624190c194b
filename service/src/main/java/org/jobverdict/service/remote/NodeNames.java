package org.jobverdict.service.remote;

import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.service.series.SeriesMapping;
import org.jspecify.annotations.Nullable;

/**
 * Finds Slurm's nodes under the names that monitoring gives them: with a port, and with a domain or
 * whatever else the cluster's node-pattern takes off. Not thread-safe.
 */
public final class NodeNames {
  private final Set<String> nodes;
  private final SeriesMapping mapping;
  private final Map<String, String> qualified = new HashMap<>();
  private final String fix;

  /** The fix is for two hosts that pass for one node. */
  public NodeNames(Collection<String> nodes, SeriesMapping mapping, String fix) {
    this.nodes = Set.copyOf(nodes);
    this.mapping = mapping;
    this.fix = fix;
  }

  /** An RE2 expression for the whole of any text that may name one of these nodes. */
  public String pattern() {
    return "(.*[^0-9A-Za-z])?" + anyOf(nodes) + "([^0-9].*)?";
  }

  /** An RE2 group that matches just these texts, and has no slash, quote or line break in it. */
  public static String anyOf(Collection<String> texts) {
    return texts.stream()
        .sorted()
        .map(NodeNames::literal)
        .collect(Collectors.joining("|", "(", ")"));
  }

  private static String literal(String text) {
    return text.codePoints()
        .mapToObj(
            c ->
                c < 128 && (Character.isLetterOrDigit(c) || c == '-' || c == '_')
                    ? Character.toString(c)
                    : "\\x{" + Integer.toHexString(c) + "}")
        .collect(Collectors.joining());
  }

  private static String withoutPort(String label) {
    return label.replaceFirst(":[0-9]+$", "");
  }

  /** The name that Slurm most likely has for a host, or null if the label holds none. */
  static @Nullable String guess(String label, SeriesMapping mapping) {
    String host = withoutPort(label);
    boolean named = host.matches("[\\w.-]+") && !host.matches("[0-9.]+|localhost");
    return named ? mapping.node(host) : null;
  }

  /**
   * Null for a host that is none of these nodes.
   *
   * @throws SourceFault if hosts in two domains pass for one node, since either may be a stranger
   */
  public @Nullable String nodeOf(String label) {
    String host = withoutPort(label);
    if (nodes.contains(host)) {
      return host;
    }
    String node = mapping.node(host);
    if (!nodes.contains(node)) {
      return null;
    }
    if (host.contains(".")) {
      claim(node, host.toLowerCase(Locale.ROOT));
    }
    return node;
  }

  private static String domain(String host) {
    return host.substring(host.indexOf('.'));
  }

  private void claim(String node, String host) {
    String first = qualified.putIfAbsent(node, host);
    if (first != null && !domain(first).equals(domain(host))) {
      throw new SourceFault(
          "Two hosts " + SourceFault.quote(first + ", " + host) + " pass for one node", fix);
    }
  }
}
