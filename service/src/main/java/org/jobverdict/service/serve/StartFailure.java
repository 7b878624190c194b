package org.jobverdict.service.serve;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.service.database.UnusableDatabaseException;
import org.jobverdict.service.settings.SettingException;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.origin.Origin;
import org.springframework.boot.origin.PropertySourceOrigin;
import org.springframework.boot.origin.SystemEnvironmentOrigin;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.boot.web.server.WebServerException;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;
import org.yaml.snakeyaml.constructor.DuplicateKeyException;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** The service did not start, and has left nothing running. The message is one sentence. */
public final class StartFailure extends RuntimeException {
  public StartFailure(Throwable cause) {
    this(cause, new StandardEnvironment());
  }

  StartFailure(Throwable cause, Environment configuration) {
    super(sentence(cause, configuration), cause);
  }

  static String sentence(Throwable failure, Environment configuration) {
    String root =
        String.valueOf(ExceptionUtils.getRootCause(failure).getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("\\.$", "");
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof UnusableDatabaseException) {
        return String.valueOf(cause.getMessage());
      }
      if (cause instanceof SettingException setting) {
        return setting.getMessage() + origin(setting.key(), configuration);
      }
      if (cause instanceof MarkedYAMLException yaml) {
        return unreadable(yaml);
      }
      if (cause instanceof PortInUseException taken) {
        return "Port " + taken.getPort() + " is in use; choose another with --port.";
      }
      if (cause instanceof WebServerException) {
        return "The service cannot listen (%s); check server.address and server.port, or --address and --port."
            .formatted(root);
      }
      if (cause instanceof BindException setting) {
        return sentence(new SettingException(setting.getName().toString(), root), configuration);
      }
    }
    return "The service cannot start: " + root + ".";
  }

  /** The parser's own words would quote the line, which may hold a password. */
  private static String unreadable(MarkedYAMLException yaml) {
    return "The configuration is not valid YAML at or just before line %d: %s."
        .formatted(
            yaml.getProblemMark().getLine() + 1,
            yaml instanceof DuplicateKeyException
                ? yaml.getProblem()
                : "check the indentation, which takes no tabs, put a blank after each colon, and a value with signs in quotes");
  }

  /** A sentence on where the key was given, with its leading blank; empty if that is unknown. */
  private static String origin(String key, Environment configuration) {
    var name = ConfigurationPropertyName.adapt(key, '.');
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(configuration)) {
      ConfigurationProperty property = source.getConfigurationProperty(name);
      if (property != null) {
        Origin origin = property.getOrigin();
        if (origin instanceof PropertySourceOrigin wrapper && wrapper.getOrigin() != null) {
          origin = wrapper.getOrigin();
        }
        if (origin instanceof SystemEnvironmentOrigin variable) {
          return " See the variable " + variable.getProperty() + ".";
        }
        if (origin instanceof TextResourceOrigin text
            && text.getResource() != null
            && text.getLocation() != null) {
          return " See line %d of %s."
              .formatted(text.getLocation().getLine() + 1, text.getResource().getFilename());
        }
        break;
      }
    }
    return "";
  }
}
