package org.jobverdict.console.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Secrets;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.ReactiveAuthenticationManager;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.client.authentication.OAuth2AuthorizationCodeAuthenticationToken;
import org.springframework.security.oauth2.client.endpoint.WebClientReactiveAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.oidc.authentication.OidcAuthorizationCodeReactiveAuthenticationManager;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcReactiveOAuth2UserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationExchange;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationResponse;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * OpenID Connect's code flow. State, nonce and PKCE verifier all derive from one secret that the
 * browser holds, so any instance can finish a trip, and one that is never finished stores nothing.
 */
final class IdentityProvider {
  static final String CALLBACK = "/sign-in/oidc/callback";

  private static final Logger LOG = LoggerFactory.getLogger(IdentityProvider.class);

  private final SignInSettings settings;
  private final SignInSettings.Oidc oidc;
  private final String callback;

  /** Asked at the first use, so that the service starts while the provider is away. */
  private final Mono<ClientRegistration> discovered;

  private final ReactiveAuthenticationManager verifier =
      new OidcAuthorizationCodeReactiveAuthenticationManager(
          new WebClientReactiveAuthorizationCodeTokenResponseClient(),
          new OidcReactiveOAuth2UserService());

  IdentityProvider(SignInSettings settings, SignInSettings.Oidc oidc, String publicUrl) {
    this.settings = settings;
    this.oidc = oidc;
    callback = publicUrl + CALLBACK;
    discovered =
        Mono.fromCallable(this::discover)
            .subscribeOn(Schedulers.boundedElastic())
            .cache(found -> Duration.ofHours(1), failure -> Duration.ZERO, () -> Duration.ZERO);
  }

  String label() {
    return oidc.label();
  }

  /** Where to send the browser. */
  Mono<URI> start(String secret) {
    return guarded(
        discovered.map(client -> URI.create(request(client, secret).getAuthorizationRequestUri())));
  }

  static String state(String secret) {
    return Secrets.sha256("state " + secret);
  }

  /** For a browser that has come back with the {@link #state} of its secret. */
  Mono<Caller> finish(String secret, String code) {
    OAuth2AuthorizationResponse response =
        OAuth2AuthorizationResponse.success(code)
            .redirectUri(callback)
            .state(state(secret))
            .build();
    return guarded(
            discovered
                .map(
                    client ->
                        new OAuth2AuthorizationCodeAuthenticationToken(
                            withSecret(client),
                            new OAuth2AuthorizationExchange(request(client, secret), response)))
                .flatMap(verifier::authenticate)
                .mapNotNull(Authentication::getPrincipal)
                .cast(OidcUser.class)
                .single())
        .map(user -> admit(user.getClaims()));
  }

  private Caller admit(Map<String, Object> claims) {
    if (!(claim(claims, oidc.nameClaim()) instanceof String name)) {
      throw new Refusal(
          HttpStatus.FORBIDDEN,
          "The identity provider did not tell your name (the claim " + oidc.nameClaim() + ").");
    }
    Object groups = claim(claims, oidc.groupsClaim());
    return settings.admit(
        name,
        groups instanceof Collection<?> several
            ? several.stream().map(String::valueOf).toList()
            : groups instanceof String one ? List.of(one) : List.of());
  }

  /** By its whole name, which may be a URL, or else by a path such as realm_access.roles. */
  private static @Nullable Object claim(Map<?, ?> claims, String name) {
    String[] steps = name.split("\\.", 2);
    return !claims.containsKey(name)
            && steps.length == 2
            && claims.get(steps[0]) instanceof Map<?, ?> inner
        ? claim(inner, steps[1])
        : claims.get(name);
  }

  private ClientRegistration discover() {
    Set<String> scopes = new LinkedHashSet<>(List.of("openid"));
    scopes.addAll(oidc.scopes());
    ClientRegistration.Builder client =
        ClientRegistrations.fromOidcIssuerLocation(oidc.issuer())
            .registrationId("oidc")
            .clientId(oidc.clientId())
            .redirectUri(callback)
            .scope(scopes);
    return oidc.clientSecret() == null
        ? client.clientAuthenticationMethod(ClientAuthenticationMethod.NONE).build()
        : client.build();
  }

  /** Each time, since the secret's file may have been renewed. */
  private ClientRegistration withSecret(ClientRegistration client) {
    return oidc.clientSecret() == null
        ? client
        : ClientRegistration.withClientRegistration(client)
            .clientSecret(oidc.clientSecret().reveal())
            .build();
  }

  private OAuth2AuthorizationRequest request(ClientRegistration client, String secret) {
    String nonce = Secrets.sha256("nonce " + secret);
    String proof = Secrets.sha256("verifier " + secret);
    return OAuth2AuthorizationRequest.authorizationCode()
        .authorizationUri(requireNonNull(client.getProviderDetails().getAuthorizationUri()))
        .clientId(client.getClientId())
        .redirectUri(callback)
        .scopes(client.getScopes())
        .state(state(secret))
        .attributes(Map.of("nonce", nonce, "code_verifier", proof))
        .additionalParameters(
            Map.of(
                "nonce", s256(nonce),
                "code_challenge", s256(proof),
                "code_challenge_method", "S256"))
        .build();
  }

  private static String s256(String text) {
    byte[] hash = HexFormat.of().parseHex(Secrets.sha256(text));
    return new String(Base64.getUrlEncoder().withoutPadding().encode(hash), UTF_8);
  }

  private <T> Mono<T> guarded(Mono<T> talk) {
    return talk.timeout(oidc.timeout())
        .onErrorMap(
            failure -> {
              String cause =
                  StringUtils.normalizeSpace(ExceptionUtils.getRootCauseMessage(failure));
              LOG.warn(
                  "A sign-in failed at the identity provider {}: {}",
                  oidc.issuer(),
                  StringUtils.abbreviate(cause, 500));
              return new Refusal(
                  HttpStatus.BAD_GATEWAY,
                  "The identity provider could not confirm who you are; the service's log has the cause.");
            });
  }
}
