package org.jobverdict.console.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.util.NetUtil;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.settings.Sections;
import org.jobverdict.service.settings.SettingException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class SignInSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "ldap.url=ldap://ldap.example.org ldap.base=dc=org, loopback alone",
    "oidc.issuer=http://login.example.org oidc.client-id=a, loopback alone",
    "oidc.issuer=https://login.example.org, client-id is needed",
    "proxy.user-header=X-User, needs addresses",
    "proxy.addresses=proxy.example.org, must look like 10.0.0.5",
    "proxy.addresses=0.0.0.0/0, must look like 10.0.0.5",
    "proxy.addresses=10.0.0.0/33, must look like 10.0.0.5",
    "groups.ingest=collectors, no such setting",
  })
  void unsafeOrUnknownSettingsAreRefused(String settings, String complaint) {
    assertThatThrownBy(() -> Sections.all(configuration(settings)))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(complaint);
  }

  @Test
  void proxiesCannotBeTrustedWhileAnybodyMayClaimAnAddress() {
    StandardEnvironment configuration = configuration("proxy.addresses=10.0.0.5");
    configuration
        .getPropertySources()
        .addFirst(
            new MapPropertySource("more", Map.of("server.forward-headers-strategy", "native")));

    assertThatThrownBy(
            () ->
                new TrustedProxies(
                    Sections.one(configuration, SignInSettings.class), configuration))
        .hasMessageContaining("anybody could pose");
  }

  @Test
  void mightiestRoleWinsAndAListOfUsersKeepsOthersOut() {
    SignInSettings settings =
        Sections.one(
            configuration("users.admin=ann groups.portal=web groups.user=hpc,lab"),
            SignInSettings.class);

    assertThat(settings.admit("ann", List.of("web")).role()).isEqualTo(Role.ADMIN);
    assertThat(settings.admit("bo", List.of("lab", "web")).role()).isEqualTo(Role.PORTAL);
    assertThat(settings.admit("cy", List.of("lab")).user()).isEqualTo("cy");
    assertThatThrownBy(() -> settings.admit("hpc", List.of("ann")))
        .hasMessageContaining("no group");
  }

  @ParameterizedTest
  @CsvSource({
    "10.0.0.5, 10.0.0.5, true",
    "10.0.0.5, 10.0.0.4, false",
    "192.168.0.16/28, 192.168.0.31, true",
    "192.168.0.16/28, 192.168.0.32, false",
    "192.168.0.16/28, 192.168.0.15, false",
    "fd00::/8, fdff::1, true",
    "fd00::/8, fe00::, false",
    "::1, 0.0.0.1, false",
  })
  void rangeHoldsItsAddressesAndNoOthers(String range, String address, boolean held) {
    assertThat(Network.of(range).contains(NetUtil.createInetAddressFromIpAddressString(address)))
        .isEqualTo(held);
  }

  private static StandardEnvironment configuration(String settings) {
    Map<String, Object> values = new HashMap<>();
    for (String setting : settings.split(" ")) {
      String[] pair = setting.split("=", 2);
      values.put(SignInSettings.PREFIX + "." + pair[0], pair[1]);
    }
    StandardEnvironment configuration = new StandardEnvironment();
    configuration.getPropertySources().addFirst(new MapPropertySource("test", values));
    return configuration;
  }
}
