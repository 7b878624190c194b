package org.jobverdict.service.settings;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.env.Environment;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

/** Reads the {@link Section}s. Every method throws a {@link SettingException} at a bad value. */
public final class Sections {
  private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("jobverdict");

  /**
   * The name of the file, what the launcher tells the command line, and the variables of the
   * commands that ask a service. None of them has a meaning in a file.
   */
  private static final List<String> NOT_SETTINGS =
      List.of(
          "config",
          "command",
          "terminal.out",
          "terminal.err",
          "url",
          "token",
          "token.file",
          "cluster");

  private static final List<Class<?>> TYPES = scan();

  private Sections() {}

  private static List<Class<?>> scan() {
    var scanner = new ClassPathScanningCandidateComponentProvider(false);
    scanner.addIncludeFilter(new AnnotationTypeFilter(Section.class, false));
    return scanner.findCandidateComponents("org.jobverdict.{area:service|console}").stream()
        .map(found -> Objects.requireNonNull(found.getBeanClassName()))
        .sorted(Comparator.naturalOrder())
        .<Class<?>>map(name -> ClassUtils.resolveClassName(name, Sections.class.getClassLoader()))
        .toList();
  }

  /** One record of each type, after refusing any key that nothing reads. */
  public static List<Object> all(Environment configuration) {
    SpringKeys.requireBlankAfterColons(configuration);
    StrictBinder binder = new StrictBinder(configuration);
    // Each source reads its own section of every cluster.
    binder.passBeneath(ROOT.append("clusters"));
    NOT_SETTINGS.forEach(name -> binder.passOutsideFiles(ROOT.append(name)));
    List<Object> sections = binder.bindAll(ROOT, TYPES, Sections::prefix);
    SpringKeys.check(configuration, binder);
    return sections;
  }

  /** One record, from a configuration that {@link #all} has accepted. */
  public static <T> T one(Environment configuration, Class<T> type) {
    return new StrictBinder(configuration).bind(prefix(type), type);
  }

  private static ConfigurationPropertyName prefix(Class<?> type) {
    return ConfigurationPropertyName.of(
        Objects.requireNonNull(type.getAnnotation(Section.class)).value());
  }
}
