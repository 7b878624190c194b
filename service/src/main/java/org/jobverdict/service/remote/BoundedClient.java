package org.jobverdict.service.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOption;
import io.netty.handler.timeout.ReadTimeoutException;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.ByteBufFlux;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientResponse;
import reactor.netty.resources.ConnectionProvider;

/**
 * Asks one server within limits of time, size and concurrency. Redirects are not followed, since
 * credentials would go along. Every failure is a {@link SourceFault}. Thread-safe.
 */
public final class BoundedClient implements AutoCloseable {
  /** A request may wait this many timeouts for its turn. */
  private static final int TURNS = 10;

  /** With a smaller heap, answers must be smaller in proportion. */
  private static final long USUAL_HEAP_MIB = 1024;

  private final String title;
  private final String section;
  private final Duration timeout;
  private final int maxAnswerMib;
  private final ConnectionProvider connections;
  private final HttpClient client;

  /** Of any status; the date is by the server's clock. */
  @SuppressWarnings("ArrayRecordComponent") // Large, and never compared.
  public record Answer(int status, byte[] body, @Nullable Instant date) {}

  /**
   * Messages name the server by its title, and the settings {@code url} and {@code timeout} under
   * the section.
   */
  public BoundedClient(
      String title, String section, Duration timeout, int concurrency, int maxAnswerMib) {
    this.title = title;
    this.section = section;
    this.timeout = timeout;
    this.maxAnswerMib = withinHeap(maxAnswerMib);
    // The pool is what bounds the requests of all callers together.
    connections =
        ConnectionProvider.builder(section)
            .maxConnections(concurrency)
            .pendingAcquireMaxCount(-1)
            .pendingAcquireTimeout(timeout.multipliedBy(TURNS))
            .maxIdleTime(Duration.ofSeconds(20))
            .build();
    client =
        HttpClient.create(connections)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) timeout.toMillis())
            .responseTimeout(timeout)
            .followRedirect(false)
            .compress(true);
  }

  /** A limit on answers that are held whole, lowered for a small heap. */
  public static int withinHeap(int mib) {
    long heapMib = Math.min(Runtime.getRuntime().maxMemory() >> 20, USUAL_HEAP_MIB);
    return (int) Math.max(1, mib * heapMib / USUAL_HEAP_MIB);
  }

  /** The headers are made, and the answer is emitted, off the event loop. The body may be empty. */
  public Mono<Answer> send(
      HttpMethod method, String url, Supplier<HttpHeaders> headers, String body) {
    return Mono.fromSupplier(headers)
        .subscribeOn(Schedulers.boundedElastic())
        .flatMap(
            all ->
                client
                    .headers(sent -> all.forEach(sent::set))
                    .request(io.netty.handler.codec.http.HttpMethod.valueOf(method.name()))
                    .uri(URI.create(url))
                    .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body.getBytes(UTF_8))))
                    .response(this::receive)
                    .single())
        .timeout(timeout.multipliedBy(TURNS + 2))
        .publishOn(Schedulers.boundedElastic())
        .onErrorMap(error -> !(error instanceof SourceFault), this::unreachable);
  }

  private Mono<Answer> receive(HttpClientResponse response, ByteBufFlux body) {
    int status = response.status().code();
    Long date = response.responseHeaders().getTimeMillis(HttpHeaders.DATE);
    return body.asByteArray()
        .collect(ByteArrayOutputStream::new, this::append)
        .timeout(timeout)
        .map(
            bytes ->
                new Answer(
                    status, bytes.toByteArray(), date == null ? null : Instant.ofEpochMilli(date)));
  }

  private void append(ByteArrayOutputStream bytes, byte[] more) {
    if ((long) bytes.size() + more.length > (long) maxAnswerMib << 20) {
      throw SourceFault.tooMuch(
          title + " sent an answer of over " + maxAnswerMib + " MiB",
          "narrow what " + section + " asks for");
    }
    bytes.writeBytes(more);
  }

  private SourceFault unreachable(Throwable error) {
    String url = section + ".url";
    for (Throwable cause : ExceptionUtils.getThrowableList(error)) {
      if (cause instanceof TimeoutException || cause instanceof ReadTimeoutException) {
        return new SourceFault(
            title + " did not answer in time", "check its load, or raise " + section + ".timeout");
      }
      if (cause instanceof SSLException) {
        return new SourceFault(
            "No TLS connection to " + title + " could be made",
            "check the scheme in " + url + " and that Java trusts the certificate");
      }
      if (cause instanceof UnknownHostException) {
        return new SourceFault("The host of " + title + " is unknown", "check " + url);
      }
    }
    return new SourceFault(title + " cannot be reached, or broke off", "start it, or check " + url);
  }

  @Override
  public void close() {
    connections.dispose();
  }
}
