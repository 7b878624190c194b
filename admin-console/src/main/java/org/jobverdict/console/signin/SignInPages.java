package org.jobverdict.console.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.InetSocketAddress;
import java.net.URI;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Shell;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Secrets;
import org.jobverdict.service.settings.PublicUrl;
import org.jobverdict.service.settings.SettingException;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Mono;

/** Signing in, by password or at the identity provider, and signing out. */
@Controller
public class SignInPages {
  static final String PATH = "/sign-in";

  private static final String OIDC = PATH + "/oidc";

  /**
   * The form.
   *
   * @param provider what the identity provider is called; null if there is none
   */
  public record SignIn(
      Link action,
      @Nullable String provider,
      Link toProvider,
      String name,
      @Nullable String error,
      boolean signedOut)
      implements Page {
    @Override
    public String template() {
      return "signin/signIn.jte";
    }
  }

  private final Visitors visitors;
  private final Passwords passwords;
  private final @Nullable IdentityProvider provider;

  SignInPages(Visitors visitors, Passwords passwords, SignInSettings settings, PublicUrl site) {
    String publicUrl = site.publicUrl();
    this.visitors = visitors;
    this.passwords = passwords;
    SignInSettings.Oidc oidc = settings.oidc();
    if (oidc != null && publicUrl.isBlank()) {
      throw new SettingException(
          "jobverdict.public-url", "OpenID Connect needs it, to send people back to");
    }
    provider = oidc == null ? null : new IdentityProvider(settings, oidc, publicUrl);
  }

  @GetMapping(PATH)
  Mono<ResponseEntity<String>> form(Shell shell, ServerWebExchange exchange) {
    Return next = next(exchange);
    boolean signedOut = exchange.getRequest().getQueryParams().containsKey("out");
    return visitors
        .caller(exchange)
        .map(known -> redirect(next.under(shell.prefix())))
        .switchIfEmpty(
            Mono.fromSupplier(() -> shell.show(HttpStatus.OK, page(next, "", null, signedOut))));
  }

  @PostMapping(PATH)
  Mono<ResponseEntity<String>> byPassword(Shell shell, ServerWebExchange exchange) {
    InetSocketAddress peer = exchange.getRequest().getRemoteAddress();
    String address = peer == null ? "" : peer.getHostString();
    return exchange
        .getFormData()
        .flatMap(
            form -> {
              String name = value(form, "username");
              Mono<Caller> caller =
                  passwords
                      .check(name, value(form, "password"), address)
                      .switchIfEmpty(
                          Mono.error(() -> denied("The name or the password is wrong.")));
              return enter(shell, exchange, caller, next(exchange), name);
            });
  }

  @GetMapping(OIDC)
  Mono<ResponseEntity<String>> toProvider(Shell shell, ServerWebExchange exchange) {
    Return next = next(exchange);
    String secret = Secrets.linkSecret();
    return provider()
        .start(secret)
        .doOnNext(
            uri -> Cookie.OIDC.set(exchange, secret + "." + UriUtils.encode(next.page(), UTF_8)))
        .map(SignInPages::redirect)
        .onErrorResume(Refusal.class, refusal -> again(shell, next, "", refusal));
  }

  @GetMapping(IdentityProvider.CALLBACK)
  Mono<ResponseEntity<String>> fromProvider(Shell shell, ServerWebExchange exchange) {
    MultiValueMap<String, String> query = exchange.getRequest().getQueryParams();
    String cookie = requireNonNullElse(Cookie.OIDC.read(exchange), "");
    String[] trip = cookie.split("\\.", 2);
    if (!cookie.matches("\\p{XDigit}{40}\\.(?:[^%]|%\\p{XDigit}{2})*+")
        || !IdentityProvider.state(trip[0]).equals(value(query, "state"))) {
      return again(
          shell,
          Return.to(null),
          "",
          denied("This sign-in took too long, or began in another window. Please try again."));
    }
    Cookie.OIDC.clear(exchange);
    String code = value(query, "code");
    Mono<Caller> caller =
        code.isBlank()
            ? Mono.error(denied("The identity provider did not sign you in."))
            : provider().finish(trip[0], code);
    return enter(shell, exchange, caller, Return.to(UriUtils.decode(trip[1], UTF_8)), "");
  }

  @PostMapping("/sign-out")
  Mono<ResponseEntity<String>> signOut(Shell shell, ServerWebExchange exchange) {
    return visitors
        .signOut(exchange)
        .thenReturn(redirect(URI.create(shell.prefix() + PATH + "?out")));
  }

  private Mono<ResponseEntity<String>> enter(
      Shell shell, ServerWebExchange exchange, Mono<Caller> caller, Return next, String typed) {
    return caller
        .delayUntil(known -> visitors.signIn(exchange, known))
        .map(known -> redirect(next.under(shell.prefix())))
        .onErrorResume(Refusal.class, refusal -> again(shell, next, typed, refusal));
  }

  private Mono<ResponseEntity<String>> again(
      Shell shell, Return next, String typed, Refusal refusal) {
    return Mono.just(shell.show(refusal.status(), page(next, typed, refusal.getMessage(), false)));
  }

  private SignIn page(Return next, String typed, @Nullable String error, boolean signedOut) {
    String label = provider == null ? null : provider.label();
    return new SignIn(next.by(PATH), label, next.by(OIDC), typed, error, signedOut);
  }

  private IdentityProvider provider() {
    if (provider == null) {
      throw Refusal.notFound("No identity provider is set up.");
    }
    return provider;
  }

  private static Refusal denied(String why) {
    return new Refusal(HttpStatus.FORBIDDEN, why);
  }

  private static Return next(ServerWebExchange exchange) {
    return Return.to(exchange.getRequest().getQueryParams().getFirst(Return.PARAMETER));
  }

  private static String value(MultiValueMap<String, String> values, String name) {
    return requireNonNullElse(values.getFirst(name), "");
  }

  private static ResponseEntity<String> redirect(URI to) {
    return ResponseEntity.status(HttpStatus.SEE_OTHER).location(to).build();
  }
}
