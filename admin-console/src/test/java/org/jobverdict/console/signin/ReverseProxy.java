package org.jobverdict.console.signin;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Ends TLS and cuts off a prefix. It calls from an address of its own, unlike the test. */
final class ReverseProxy implements AutoCloseable {
  static final String ADDRESS = "127.0.0.2";
  static final String PREFIX = "/hpc/verdicts";

  private static final String KEY = "for-the-test";

  /** Set on every request, as by a portal that has signed someone in. */
  final Map<String, String> vouching = new ConcurrentHashMap<>();

  private final DisposableServer server;
  private final java.net.http.HttpClient trusting;
  private volatile String target;

  ReverseProxy(Path folder) throws Exception {
    KeyStore keys = selfSigned(folder.resolve("proxy.p12"));
    KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
    own.init(keys, KEY.toCharArray());
    SslContext tls = SslContextBuilder.forServer(own).build();
    server =
        HttpServer.create()
            .host("127.0.0.1")
            .port(0)
            .secure(spec -> spec.sslContext(tls))
            .handle(this::pass)
            .bindNow();
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    trusting =
        java.net.http.HttpClient.newBuilder()
            .version(java.net.http.HttpClient.Version.HTTP_1_1)
            .sslContext(context)
            .build();
  }

  private static KeyStore selfSigned(Path file) throws Exception {
    ProcessBuilder keytool =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=proxy",
            "-ext",
            "san=ip:127.0.0.1",
            "-storepass",
            KEY,
            "-keystore",
            file.toString());
    assertThat(keytool.start().waitFor()).isZero();
    return KeyStore.getInstance(file.toFile(), KEY.toCharArray());
  }

  String url() {
    return "https://127.0.0.1:" + server.port() + PREFIX;
  }

  void passTo(String url) {
    target = url;
  }

  Visitor visitor() {
    return new Visitor(trusting, url());
  }

  private Mono<Void> pass(HttpServerRequest in, HttpServerResponse out) {
    if (!in.uri().startsWith(PREFIX + "/")) {
      return out.status(502).send();
    }
    return HttpClient.newConnection()
        .bindAddress(() -> new InetSocketAddress(ADDRESS, 0))
        .headers(headers -> forward(in, headers))
        .request(in.method())
        .uri(target + in.uri().substring(PREFIX.length()))
        .send(in.receive().aggregate().asByteArray().map(Unpooled::wrappedBuffer))
        .responseSingle(
            (answer, body) ->
                body.asByteArray()
                    .defaultIfEmpty(new byte[0])
                    .flatMap(
                        bytes ->
                            out.status(answer.status())
                                .headers(
                                    answer
                                        .responseHeaders()
                                        .copy()
                                        .remove("Transfer-Encoding")
                                        .remove("Connection"))
                                .sendByteArray(Mono.just(bytes))
                                .then()));
  }

  private void forward(HttpServerRequest in, HttpHeaders headers) {
    headers
        .set(in.requestHeaders())
        .remove("X-User")
        .remove("X-Groups")
        .add("X-Forwarded-For", in.remoteAddress().getHostString())
        .set("X-Forwarded-Proto", "https")
        .set("X-Forwarded-Prefix", PREFIX);
    vouching.forEach(headers::set);
  }

  @Override
  public void close() {
    server.disposeNow();
  }
}
