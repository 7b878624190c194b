package org.jobverdict.console.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.console.signin.Visitor.location;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.OperationType;
import java.net.InetAddress;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One site with a directory and an identity provider, behind a proxy with TLS and a prefix. */
class SiteSignInTest {
  private static final String BASE = "dc=example,dc=org";
  private static final String WRONG = "The name or the password is wrong.";

  private static InMemoryDirectoryServer directory;
  private static MockOAuth2Server provider;
  private static ReverseProxy proxy;
  private static Site site;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    startDirectory();
    provider = new MockOAuth2Server();
    provider.start(InetAddress.getLoopbackAddress(), 0);
    proxy = new ReverseProxy(folder);
    String under = SignInSettings.PREFIX + ".";
    site =
        new Site(
            "jobverdict.public-url=" + proxy.url(),
            under + "ldap.url=ldap://127.0.0.1:" + directory.getListenPort(),
            under + "ldap.base=ou=people," + BASE,
            under + "ldap.group-base=ou=groups," + BASE,
            under + "ldap.user=cn=reader",
            under + "ldap.password=reading",
            under + "oidc.issuer=" + provider.issuerUrl("campus"),
            under + "oidc.client-id=jobverdict",
            under + "oidc.client-secret=shared",
            under + "oidc.groups-claim=access.groups",
            under + "oidc.label=Campus ID",
            under + "proxy.addresses=" + ReverseProxy.ADDRESS,
            under + "proxy.user-header=X-User",
            under + "proxy.groups-header=X-Groups",
            under + "proxy.secret=known to the proxy",
            under + "groups.admin=hpc-admins",
            under + "groups.support=helpdesk");
    proxy.passTo(site.url());
  }

  private static void startDirectory() throws Exception {
    InMemoryDirectoryServerConfig config = new InMemoryDirectoryServerConfig(BASE);
    config.setSchema(null);
    config.addAdditionalBindCredentials("cn=reader", "reading");
    config.setAuthenticationRequiredOperationTypes(OperationType.SEARCH);
    config.setListenerConfigs(
        InMemoryListenerConfig.createLDAPConfig("ldap", InetAddress.getLoopbackAddress(), 0, null));
    directory = new InMemoryDirectoryServer(config);
    for (String unit : List.of("", "ou=people,", "ou=groups,", "ou=teams,ou=groups,")) {
      directory.add("dn: " + unit + BASE, "objectClass: top");
    }
    for (String name : List.of("ann", "bo", "cy", "di", "local")) {
      directory.add(
          "dn: uid=" + name + ",ou=people," + BASE,
          "objectClass: account",
          "uid: " + name,
          "userPassword: password of " + name);
    }
    directory.add(
        "dn: cn=hpc-admins,ou=groups," + BASE,
        "objectClass: groupOfNames",
        "cn: hpc-admins",
        "member: uid=ann,ou=people," + BASE);
    directory.add(
        "dn: cn=helpdesk,ou=teams,ou=groups," + BASE,
        "objectClass: posixGroup",
        "cn: helpdesk",
        "memberUid: ann",
        "memberUid: bo");
    directory.startListening();
  }

  @AfterEach
  void stopVouching() {
    proxy.vouching.clear();
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable part : new AutoCloseable[] {proxy, site, provider::shutdown, directory}) {
      if (part != null) {
        part.close();
      }
    }
  }

  @Test
  void directoryGivesTheNameAndItsGroupsTheRole() {
    assertThat(after("ann", "password of ann")).isEqualTo("ann admin");
    assertThat(after("bo", "password of bo")).isEqualTo("bo support");
    assertThat(after("CY", "password of cy")).isEqualTo("cy user");

    Visitor visitor = proxy.visitor();
    assertThat(visitor.signIn("ann", "").body()).contains(WRONG);
    for (String name : List.of("bo", "nobody", "a*", "ann)(uid=*", " ann")) {
      assertThat(visitor.signIn(name, "password of ann").body()).contains(WRONG);
    }
    site.login("local", "portal");
    assertThat(visitor.signIn("local", "password of local").body()).contains(WRONG);
    assertThat(visitor.who()).isEqualTo("401");
  }

  @Test
  void guessesAreCountedByTheClientsAddressWhateverItClaims() {
    Visitor guesser = proxy.visitor();
    for (String name : List.of("di", "Di", "dI", "DI", "di")) {
      guesser.headers.put("X-Forwarded-For", "192.0.2." + name.hashCode() % 200);
      assertThat(guesser.signIn(name, "a guess").statusCode()).isEqualTo(403);
    }
    assertThat(guesser.signIn("di", "password of di").statusCode()).isEqualTo(429);

    proxy.vouching.put("X-Forwarded-For", "192.0.2.201");
    assertThat(after("di", "password of di")).isEqualTo("di user");
  }

  @Test
  void localLoginsWorkWhileTheDirectoryCannotBeSearched() throws Exception {
    site.login("rescue", "admin");
    var contents = directory.createSnapshot();
    directory.clear();
    try {
      HttpResponse<String> answer = proxy.visitor().signIn("ann", "password of ann");
      assertThat(answer.statusCode()).isEqualTo(503);
      assertThat(answer.body()).contains("The directory could not check");
      assertThat(after("rescue", Site.PASSWORD)).isEqualTo("rescue admin");
    } finally {
      directory.restoreSnapshot(contents);
    }
  }

  @Test
  void providerSignsInOnlyTheBrowserThatAskedWithATokenForUs() {
    Visitor visitor = proxy.visitor();
    String asking = location(visitor.get("/sign-in/oidc?next=/rules"));
    assertThat(asking).contains("code_challenge_method=S256", "nonce=", "openid");
    String back = location(proxy.visitor().get(asking));
    Visitor other = proxy.visitor();
    assertThat(other.get(back).statusCode()).isEqualTo(403);
    other.get("/sign-in/oidc");
    assertThat(other.get(back).statusCode()).isEqualTo(403);

    nextToken(Map.of("preferred_username", "eve"));
    HttpResponse<String> entered = visitor.get(back);
    assertThat(location(entered)).isEqualTo(ReverseProxy.PREFIX + "/rules");
    assertThat(entered.headers().allValues("Set-Cookie"))
        .hasSize(2)
        .allSatisfy(cookie -> assertThat(cookie).contains("Secure", "Path=" + ReverseProxy.PREFIX));
    assertThat(visitor.who()).isEqualTo("eve user");
    assertThat(visitor.get(back).statusCode()).isEqualTo(403);

    assertThat(trip(Map.of()).body()).contains("the claim preferred_username");
    for (String claim : List.of("aud", "nonce", "iss")) {
      Map<String, Object> claims = Map.of("preferred_username", "eve", claim, "https://a.invalid");
      assertThat(trip(claims).statusCode()).as(claim).isEqualTo(502);
    }
  }

  @Test
  void headerCountsOnlyFromTheProxyWithItsSecret() {
    Map<String, String> headers =
        Map.of(
            "X-User", "fay", "X-Groups", "staff, helpdesk", "X-Proxy-Secret", "known to the proxy");
    Visitor direct = new Visitor(Visitor.PLAIN, site.url());
    direct.headers.putAll(headers);
    direct.headers.put("X-Forwarded-For", ReverseProxy.ADDRESS);
    direct.headers.put("X-Forwarded-Prefix", "/claimed");
    assertThat(direct.who()).isEqualTo("401");
    assertThat(location(direct.get("/"))).isEqualTo("/sign-in");

    Visitor visitor = proxy.visitor();
    visitor.signIn("ann", "password of ann");
    proxy.vouching.putAll(headers);
    assertThat(visitor.who()).isEqualTo("fay support");
    assertThat(visitor.get("/clusters/none").body()).contains("fay").doesNotContain("Sign out");
    assertThat(visitor.get("/api/v1/me").statusCode()).isEqualTo(401);
    assertThat(visitor.send("POST", "/data/evaluate", "").body()).contains("Nothing was changed");

    proxy.vouching.put("X-User", "ann, fay");
    assertThat(visitor.who()).isEqualTo("403");
    proxy.vouching.putAll(Map.of("X-User", "fay", "X-Proxy-Secret", "a guess"));
    assertThat(visitor.who()).isEqualTo("403");
  }

  @Test
  void apiNamesWhatItMadeUnderThePrefix() {
    Visitor client = proxy.visitor();
    String token =
        site.api("POST", "/tokens", "{\"name\": \"author\", \"role\": \"admin\"}")
            .get("token")
            .asString();
    client.headers.put("Authorization", "Bearer " + token);
    client.headers.put("Content-Type", "application/json");

    String draft = "{\"base\": \"active\", \"put\": {\"mine.drl\": \"// Nothing yet\"}}";
    assertThat(location(client.send("POST", "/api/v1/rule-sets", draft)))
        .startsWith(ReverseProxy.PREFIX + "/api/v1/rule-sets/");
  }

  @Test
  void browserGoesToTheProviderAndBackUnderThePrefix() {
    Browser browser = Browser.at(proxy.url()).forget();
    acceptOwnCertificate(browser, true);
    try {
      browser.errors();
      browser.open("/settings/accounts").check("sign-in-provider");
      nextToken(
          Map.of("preferred_username", "gus", "access", Map.of("groups", List.of("hpc-admins"))));
      browser.submit("Continue with Campus ID").check("accounts-other-ways");
      assertThat(browser.driver().getCurrentUrl()).isEqualTo(proxy.url() + "/settings/accounts");
      assertThat(browser.text()).contains("OpenID Connect", "group hpc-admins", "everybody else");

      browser.submit("Tokens").type("Name", "proxied").submit("Create token");
      assertThat(site.get("/audit").at("/items/0/actor").asString()).isEqualTo("gus");
      assertThat(browser.submit("Sign out").text()).contains("You are signed out.");
    } finally {
      acceptOwnCertificate(browser.forget(), false);
    }
  }

  private static void acceptOwnCertificate(Browser browser, boolean accept) {
    browser
        .driver()
        .executeCdpCommand("Security.setIgnoreCertificateErrors", Map.of("ignore", accept));
  }

  private static String after(String name, String password) {
    Visitor visitor = proxy.visitor();
    assertThat(location(visitor.signIn(name, password))).isEqualTo(ReverseProxy.PREFIX + "/");
    return visitor.who();
  }

  /** The console's answer on coming back from the provider. */
  private static HttpResponse<String> trip(Map<String, Object> claims) {
    Visitor visitor = proxy.visitor();
    nextToken(claims);
    return visitor.get(location(proxy.visitor().get(location(visitor.get("/sign-in/oidc")))));
  }

  private static void nextToken(Map<String, Object> claims) {
    provider.enqueueCallback(
        new DefaultOAuth2TokenCallback(
            "campus", "subject", "JWT", List.of("jobverdict"), claims, 600));
  }
}
