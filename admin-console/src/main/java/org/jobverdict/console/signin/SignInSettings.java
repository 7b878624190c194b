package org.jobverdict.console.signin;

import static org.jobverdict.service.settings.Requirements.require;
import static org.jobverdict.service.settings.Requirements.requireTimeout;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.settings.Secret;
import org.jobverdict.service.settings.Section;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.http.HttpStatus;

/** docs/access.md says what each setting means. */
@Section(SignInSettings.PREFIX)
record SignInSettings(
    @Nullable Ldap ldap,
    @Nullable Oidc oidc,
    @DefaultValue Proxy proxy,
    @DefaultValue Members groups,
    @DefaultValue Members users) {

  static final String PREFIX = "jobverdict.sign-in";

  /** Those that can sign in, the mightiest first. */
  static final List<Role> ROLES = List.of(Role.ADMIN, Role.SUPPORT, Role.PORTAL, Role.USER);

  private static final String LOOPBACK = "(localhost|127(\\.\\d+){3}|\\[::1])(:\\d{1,5})?";
  private static final String HOST = "([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?";

  record Ldap(
      @DefaultValue("") String url,
      @DefaultValue("") String base,
      @DefaultValue("(uid={user})") String filter,
      @DefaultValue("uid") String nameAttribute,
      @Nullable String groupBase,
      @DefaultValue("(|(member={dn})(uniqueMember={dn})(memberUid={user}))") String groupFilter,
      @Nullable String user,
      @Nullable Secret password,
      @DefaultValue("10s") Duration timeout) {
    Ldap {
      require(
          url.matches("(ldaps://" + HOST + "|ldap://" + LOOPBACK + ")/?"),
          "url must look like ldaps://ldap.example.org; ldap:// is for loopback alone");
      require(base.contains("="), "base must be a name such as ou=people,dc=example,dc=org");
      require(
          groupBase == null || groupBase.contains("="),
          "group-base must be a name such as ou=groups,dc=example,dc=org");
      require(
          filter.matches("\\(([^{}]*\\{user})+[^{}]*\\)"), "filter must look like (uid={user})");
      require(
          groupFilter.matches("\\(([^{}]*\\{(user|dn)})+[^{}]*\\)"),
          "group-filter must look like (member={dn}) or (memberUid={user})");
      require((user == null) == (password == null), "user and password go together");
      requireTimeout(timeout);
    }
  }

  record Oidc(
      @DefaultValue("") String issuer,
      @DefaultValue("") String clientId,
      @Nullable Secret clientSecret,
      @DefaultValue("profile") List<String> scopes,
      @DefaultValue("preferred_username") String nameClaim,
      @DefaultValue("groups") String groupsClaim,
      @DefaultValue("single sign-on") String label,
      @DefaultValue("10s") Duration timeout) {
    Oidc {
      require(
          issuer.matches("(https://" + HOST + "|http://" + LOOPBACK + ")(/[^?#\\s]*)?"),
          "issuer must look like https://login.example.org; http:// is for loopback alone");
      require(!clientId.isBlank(), "client-id is needed");
      requireTimeout(timeout);
    }
  }

  record Proxy(
      @DefaultValue List<String> addresses,
      @Nullable String userHeader,
      @Nullable String groupsHeader,
      @Nullable Secret secret) {
    Proxy {
      addresses = addresses.stream().map(Network::of).map(Network::text).toList();
      require(
          userHeader == null || !addresses.isEmpty(),
          "user-header needs addresses, the proxies that may send it");
      require(
          userHeader != null || (groupsHeader == null && secret == null),
          "groups-header and secret need user-header");
      require(
          (userHeader == null || userHeader.matches("[\\w-]+"))
              && (groupsHeader == null || groupsHeader.matches("[\\w-]+")),
          "a header's name must look like X-Forwarded-User");
    }
  }

  /** The groups, or the users, that have each role. */
  record Members(
      @DefaultValue List<String> admin,
      @DefaultValue List<String> support,
      @DefaultValue List<String> portal,
      @DefaultValue List<String> user) {
    List<String> of(Role role) {
      return switch (role) {
        case ADMIN -> admin;
        case SUPPORT -> support;
        case PORTAL -> portal;
        case USER -> user;
        case INGEST -> List.of();
      };
    }
  }

  /** Whether everybody whom the site knows is a user, for want of a list. */
  boolean admitsAll() {
    return groups.user().isEmpty() && users.user().isEmpty();
  }

  /** Someone from LDAP, OpenID Connect or the proxy, in their mightiest role; 403 for none. */
  Caller admit(String name, Collection<String> memberships) {
    return ROLES.stream()
        .filter(
            role ->
                users.of(role).contains(name)
                    || !Collections.disjoint(groups.of(role), memberships)
                    || (role == Role.USER && admitsAll()))
        .findFirst()
        .map(role -> Caller.vouchedFor(name, role))
        .orElseThrow(
            () ->
                new Refusal(
                    HttpStatus.FORBIDDEN,
                    "You are in no group that may use jobverdict. Ask the cluster's support."));
  }
}
