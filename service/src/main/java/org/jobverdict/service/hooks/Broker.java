package org.jobverdict.service.hooks;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.impl.ForgivingExceptionHandler;
import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.service.settings.Secret;
import org.jobverdict.service.sources.ClusterSettings;
import org.jobverdict.service.sources.Finding;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/** The RabbitMQ queue of one cluster. */
record Broker(String cluster, Settings settings) {
  static final String SOURCE = "rabbitmq";

  private static final int PATIENCE_MILLIS = 10_000;
  private static final int HEARTBEAT_SECONDS = 15;

  /** Under jobverdict.clusters.NAME.rabbitmq. */
  record Settings(
      @DefaultValue("") String url,
      @DefaultValue("guest") String user,
      @Nullable Secret password,
      @Nullable String queue) {
    Settings {
      url = url.strip();
      user = user.strip();
      if (!url.matches("amqps?://[\\w.:\\[\\]-]+(/([\\w.~-]|%\\p{XDigit}{2})*)?")
          || URI.create(url).getHost() == null
          || URI.create(url).getPort() > 65_535) {
        throw new IllegalArgumentException(
            "url must look like amqps://host:5671/vhost; user and password are settings beside it");
      }
      if (queue != null && !queue.strip().matches("[\\w.:-]{1,255}")) {
        throw new IllegalArgumentException("queue must be a name such as jobverdict.alpha");
      }
    }
  }

  static List<Broker> all(Environment configuration) {
    return ClusterSettings.bind(configuration, SOURCE, Settings.class).entrySet().stream()
        .map(each -> new Broker(each.getKey(), each.getValue()))
        .toList();
  }

  String queue() {
    return requireNonNullElse(settings.queue(), "jobverdict." + cluster).strip();
  }

  /** The caller reconnects, since the client's own recovery covers no failed first attempt. */
  Connection connect() throws IOException, TimeoutException {
    URI url = URI.create(settings.url());
    ConnectionFactory factory = new ConnectionFactory();
    // Not setUri, which for amqps would trust any certificate.
    factory.setHost(url.getHost());
    factory.setPort(url.getPort());
    factory.setVirtualHost(url.getPath().length() > 1 ? url.getPath().substring(1) : "/");
    if (url.getScheme().equals("amqps")) {
      try {
        factory.useSslProtocol(SSLContext.getDefault());
      } catch (NoSuchAlgorithmException e) {
        throw new SSLException(e);
      }
      factory.enableHostnameVerification();
    }
    factory.setUsername(settings.user());
    factory.setPassword(settings.password() == null ? "guest" : settings.password().reveal());
    factory.setAutomaticRecoveryEnabled(false);
    factory.setConnectionTimeout(PATIENCE_MILLIS);
    factory.setChannelRpcTimeout(PATIENCE_MILLIS);
    factory.setRequestedHeartbeat(HEARTBEAT_SECONDS);
    factory.setExceptionHandler(
        new ForgivingExceptionHandler() {
          @Override
          public void handleUnexpectedConnectionDriverException(Connection lost, Throwable why) {
            // The source's status tells of it, once.
          }
        });
    return factory.newConnection("jobverdict " + cluster);
  }

  /** Null if there is no such queue. */
  AMQP.Queue.@Nullable DeclareOk find(Connection connection) throws IOException {
    try {
      return connection.createChannel().queueDeclarePassive(queue());
    } catch (IOException e) {
      if (e.getCause() instanceof ShutdownSignalException signal
          && signal.getReason() instanceof AMQP.Channel.Close close
          && close.getReplyCode() == AMQP.NOT_FOUND) {
        return null;
      }
      throw e;
    }
  }

  Finding fault(Throwable failure) {
    String key = "jobverdict.clusters." + cluster + ".rabbitmq.";
    Throwable root = ExceptionUtils.getRootCause(failure);
    String cause = requireNonNullElse(root.getMessage(), "it gave no answer");
    String fix = "Check that RabbitMQ runs, and " + key + "url.";
    if (root instanceof AuthenticationFailureException) {
      cause = "it refused the login of " + settings.user();
      fix = "Check " + key + "user and password.";
    } else if (root instanceof UnknownHostException) {
      cause = "the host is unknown";
    } else if (ExceptionUtils.indexOfType(failure, SSLException.class) >= 0) {
      fix = "Check that the port speaks TLS, and that Java's trust store has its authority.";
    } else if (root instanceof ShutdownSignalException signal) {
      cause = cause.replaceFirst("(?s).*reply-text=(.*), class-id.*", "$1");
      if (cause.matches("(ACCESS_REFUSED|NOT_ALLOWED).*") && !signal.isInitiatedByApplication()) {
        fix = "Check the virtual host, and let the user configure and read " + queue() + " there.";
      }
    }
    return Finding.fault(
        cluster, SOURCE, "RabbitMQ at " + settings.url() + " cannot be used: " + cause + ".", fix);
  }
}
