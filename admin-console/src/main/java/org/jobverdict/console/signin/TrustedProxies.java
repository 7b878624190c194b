package org.jobverdict.console.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.settings.Secret;
import org.jobverdict.service.settings.SettingException;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Believes the configured reverse proxies, and nobody else, about the client's address, the scheme,
 * the path prefix and the user. Spring's own support believes every peer, and hides who it was.
 */
@Component
final class TrustedProxies implements HttpHandlerDecoratorFactory {
  private static final String TRUSTED = TrustedProxies.class.getName();
  private static final String PREFIX = "(/[\\w~-][\\w.~-]*+){1,20}/?";

  private final SignInSettings settings;
  private final List<Network> networks;

  TrustedProxies(SignInSettings settings, Environment configuration) {
    this.settings = settings;
    networks = settings.proxy().addresses().stream().map(Network::of).toList();
    for (String key :
        List.of("server.forward-headers-strategy", "server.request.header.forwarded.strategy")) {
      if (!networks.isEmpty() && !configuration.getProperty(key, "none").equalsIgnoreCase("none")) {
        throw new SettingException(
            key,
            "remove it, since with it anybody could pose as one of "
                + SignInSettings.PREFIX
                + ".proxy.addresses");
      }
    }
  }

  @Override
  public HttpHandler apply(HttpHandler handler) {
    return (request, response) -> {
      InetSocketAddress peer = request.getRemoteAddress();
      if (peer == null || peer.getAddress() == null || !trusts(peer.getAddress())) {
        return handler.handle(request, response);
      }
      ServerHttpRequest sent = asSent(request, peer.getAddress());
      String prefix = sent.getPath().contextPath().value();
      response.beforeCommit(() -> Mono.fromRunnable(() -> relocate(response.getHeaders(), prefix)));
      return handler.handle(sent, response).contextWrite(context -> context.put(TRUSTED, true));
    };
  }

  /** The API names what it has made by a path from its own root. */
  private static void relocate(HttpHeaders headers, String prefix) {
    String location = headers.getFirst(HttpHeaders.LOCATION);
    if (location != null && location.startsWith("/api/v1/")) {
      headers.set(HttpHeaders.LOCATION, prefix + location);
    }
  }

  /** Whom a trusted proxy names; empty if it names nobody, or the request came another way. */
  Mono<Caller> caller(ServerHttpRequest request) {
    return Mono.deferContextual(
        context -> Mono.justOrEmpty(context.hasKey(TRUSTED) ? named(request.getHeaders()) : null));
  }

  private @Nullable Caller named(HttpHeaders headers) {
    SignInSettings.Proxy proxy = settings.proxy();
    if (proxy.userHeader() == null) {
      return null;
    }
    List<String> names = values(headers, proxy.userHeader());
    // Apache writes this for a variable that is not set.
    if (names.isEmpty() || names.equals(List.of("(null)"))) {
      return null;
    }
    Secret secret = proxy.secret();
    String sent = requireNonNullElse(headers.getFirst("X-Proxy-Secret"), "");
    if (secret != null
        && !MessageDigest.isEqual(sent.getBytes(UTF_8), secret.reveal().getBytes(UTF_8))) {
      throw new Refusal(HttpStatus.FORBIDDEN, "The proxy's X-Proxy-Secret is missing or wrong.");
    }
    if (names.size() > 1) {
      throw new Refusal(
          HttpStatus.FORBIDDEN,
          "The proxy named several users; it must replace " + proxy.userHeader() + ".");
    }
    return settings.admit(
        names.get(0),
        proxy.groupsHeader() == null ? List.of() : values(headers, proxy.groupsHeader()));
  }

  private ServerHttpRequest asSent(ServerHttpRequest request, InetAddress peer) {
    HttpHeaders headers = request.getHeaders();
    URI uri = request.getURI();
    String named = last(headers, "X-Forwarded-Prefix");
    String prefix = named.matches(PREFIX) ? named.replaceFirst("/$", "") : "";
    String scheme = saysTls(request) ? "https" : uri.getScheme();
    String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
    return request
        .mutate()
        .uri(URI.create(scheme + "://" + uri.getRawAuthority() + prefix + uri.getRawPath() + query))
        .contextPath(prefix + request.getPath().contextPath().value())
        .remoteAddress(new InetSocketAddress(client(peer, headers), 0))
        .build();
  }

  static boolean saysTls(ServerHttpRequest request) {
    return last(request.getHeaders(), "X-Forwarded-Proto").equalsIgnoreCase("https");
  }

  /** Each proxy appends its peer, so what stands before the last stranger is only a claim. */
  private InetAddress client(InetAddress peer, HttpHeaders headers) {
    List<String> hops = values(headers, "X-Forwarded-For");
    InetAddress client = peer;
    for (int i = hops.size() - 1; i >= 0 && trusts(client); i--) {
      InetAddress hop = NetUtil.createInetAddressFromIpAddressString(hops.get(i));
      if (hop == null) {
        break;
      }
      client = hop;
    }
    return client;
  }

  private boolean trusts(InetAddress address) {
    return networks.stream().anyMatch(network -> network.contains(address));
  }

  private static String last(HttpHeaders headers, String name) {
    List<String> all = values(headers, name);
    return all.isEmpty() ? "" : all.get(all.size() - 1);
  }

  private static List<String> values(HttpHeaders headers, String name) {
    return headers.getOrEmpty(name).stream()
        .flatMap(line -> Arrays.stream(line.split(",", -1)))
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .toList();
  }
}
