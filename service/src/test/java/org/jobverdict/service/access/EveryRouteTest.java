package org.jobverdict.service.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jobverdict.service.Answer;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Calls every route as every role. A new route fails this test until the table says who may. */
class EveryRouteTest {
  private static final String ROLES_BESIDE_ADMIN =
      """
      GET    /me                                                    support portal ingest user
      PUT    /me/password                                           support portal ingest user
      POST   /tokens
      GET    /tokens
      DELETE /tokens/{id}
      POST   /logins
      GET    /logins
      PUT    /logins/{name}/password
      DELETE /logins/{name}
      DELETE /sessions/{name}
      POST   /erasures
      GET    /clusters/{cluster}/accounts/{account}/leaders
      PUT    /clusters/{cluster}/accounts/{account}/leaders
      POST   /evaluate                                              support portal user
      POST   /clusters/{cluster}/imports                            ingest
      GET    /clusters                                              support portal user
      GET    /clusters/{cluster}                                    support portal user
      PUT    /clusters/{cluster}
      GET    /sources                                               support portal
      DELETE /clusters/{cluster}/sources/{source}
      GET    /clusters/{cluster}/jobs                               support portal user
      GET    /clusters/{cluster}/jobs/{id}                          support portal user
      GET    /clusters/{cluster}/jobs/{id}/explanation              support portal user
      GET    /clusters/{cluster}/jobs/{id}/metrics                  support portal user
      GET    /clusters/{cluster}/jobs/{id}/series                   support portal user
      GET    /clusters/{cluster}/jobs/{id}/window                   support portal user
      POST   /clusters/{cluster}/measurements
      GET    /clusters/{cluster}/jobs/{id}/explanation/full         support portal user
      POST   /clusters/{cluster}/job-events                         ingest
      GET    /clusters/{cluster}/verdicts                           support portal user
      GET    /clusters/{cluster}/{kind}/{name}/attributes           support portal
      PUT    /clusters/{cluster}/{kind}/{name}/attributes           ingest
      PATCH  /clusters/{cluster}/{kind}/{name}/attributes           ingest
      POST   /clusters/{cluster}/snapshots                          ingest
      GET    /clusters/{cluster}/snapshots                          support portal
      GET    /clusters/{cluster}/snapshots/{id}                     support portal
      GET    /clusters/{cluster}/nodes                              support portal
      GET    /clusters/{cluster}/nodes/{node}                       support portal
      GET    /clusters/{cluster}/nodes/{node}/intervals             support portal
      GET    /clusters/{cluster}/outages                            support portal
      GET    /clusters/{cluster}/partitions                         support portal
      GET    /clusters/{cluster}/node-counts                        support portal
      POST   /clusters/{cluster}/services                           ingest
      GET    /clusters/{cluster}/services                           support portal
      GET    /clusters/{cluster}/service-intervals                  support portal
      GET    /clusters/{cluster}/availability                       support portal
      GET    /clusters/{cluster}/availability/months                support portal
      GET    /clusters/{cluster}/availability/nodes                 support portal
      GET    /clusters/{cluster}/availability/reasons               support portal
      GET    /rule-sets/{version}/rules
      GET    /rule-sets/{version}/rules/{name}
      PUT    /rule-sets/{version}/rules/{name}
      PATCH  /rule-sets/{version}/rules/{name}
      DELETE /rule-sets/{version}/rules/{name}
      PUT    /rule-sets/{version}/rules/{name}/overrides
      POST   /rule-sets/{version}/rules/{name}/preview
      GET    /metric-sample
      POST   /evaluations
      GET    /evaluations                                           support portal
      GET    /evaluations/{id}                                      support portal
      POST   /evaluations/{id}/stop
      GET    /rule-sets
      POST   /rule-sets
      GET    /rule-sets/{version}
      GET    /rule-sets/{version}/diff
      GET    /rule-sets/{version}/warnings
      GET    /rule-sets/{version}/vocabulary
      GET    /rule-sets/{version}/tests
      POST   /rule-sets/{version}/tests
      POST   /rule-sets/{version}/tests/accept
      POST   /rule-sets/{version}/publish
      POST   /rule-sets/{version}/rebase
      POST   /rule-sets/{version}/try
      POST   /rule-sets/{version}/backtest
      GET    /rule-usage
      GET    /policies
      POST   /policies
      GET    /policies/{id}
      PUT    /policies/{id}
      PATCH  /policies/{id}
      DELETE /policies/{id}
      POST   /policies/{id}/arm
      POST   /policies/{id}/disarm
      GET    /policies/{id}/history
      POST   /policies/{id}/trial
      GET    /audit
      GET    /mails                                                 support portal user
      GET    /mails/{id}                                            support portal user
      POST   /mails/test
      GET    /mail-templates
      GET    /mail-templates/{name}
      PUT    /mail-templates/{name}
      DELETE /mail-templates/{name}
      POST   /mail-templates/{name}/preview
      POST   /clusters/{cluster}/jobs/{id}/disputes                 support user
      GET    /clusters/{cluster}/disputes                           support portal user
      GET    /clusters/{cluster}/disputes/{id}                      support portal user
      POST   /clusters/{cluster}/disputes/{id}/accept               support
      POST   /clusters/{cluster}/disputes/{id}/reject               support
      GET    /clusters/{cluster}/actions                            support portal user
      GET    /clusters/{cluster}/jobs/{id}/keep                     support user
      POST   /clusters/{cluster}/jobs/{id}/keep                     support user
      GET    /clusters/{cluster}/breaker                            support portal
      POST   /clusters/{cluster}/breaker/close
      GET    /action-switch                                         support portal
      PUT    /action-switch
      GET    /incident-reasons                                      support portal user
      POST   /incident-reasons
      PATCH  /incident-reasons/{id}
      DELETE /incident-reasons/{id}
      POST   /clusters/{cluster}/incidents                          support
      GET    /clusters/{cluster}/incidents                          support portal
      GET    /clusters/{cluster}/incidents/{id}                     support portal
      PUT    /clusters/{cluster}/incidents/{id}                     support
      PATCH  /clusters/{cluster}/incidents/{id}                     support
      DELETE /clusters/{cluster}/incidents/{id}                     support
      POST   /clusters/{cluster}/incidents/{id}/close               support
      POST   /clusters/{cluster}/incidents/{id}/confirm             support
      POST   /clusters/{cluster}/incidents/{id}/dismiss             support
      GET    /clusters/{cluster}/incidents/{id}/history             support portal
      GET    /clusters/{cluster}/incidents/{id}/impact              support portal
      GET    /clusters/{cluster}/impact/incidents                   support portal
      GET    /clusters/{cluster}/impact/reasons                     support portal
      GET    /clusters/{cluster}/users/{user}/stats                 support portal user
      GET    /clusters/{cluster}/users/{user}/stats/{month}         support portal user
      GET    /clusters/{cluster}/users/{user}/stats/total           support portal user
      GET    /clusters/{cluster}/accounts/{account}/stats           support portal user
      GET    /clusters/{cluster}/accounts/{account}/stats/{month}   support portal user
      GET    /clusters/{cluster}/accounts/{account}/stats/total     support portal user
      GET    /clusters/{cluster}/stats                              support portal
      GET    /clusters/{cluster}/stats/{month}                      support portal
      GET    /clusters/{cluster}/stats/total                        support portal
      GET    /clusters/{cluster}/queue-report                       support portal
      GET    /clusters/{cluster}/stats/{month}/users                support portal
      GET    /clusters/{cluster}/digests/weekly                     support
      GET    /clusters/{cluster}/digests/monthly                    support
      GET    /users/{user}/mail-preferences                         support portal user
      PUT    /users/{user}/mail-preferences                         support user
      GET    /clusters/{cluster}/effects                            support portal user
      GET    /clusters/{cluster}/effects/summary                    support portal
      POST   /clusters/{cluster}/consultations                      support
      GET    /clusters/{cluster}/consultations                      support portal
      GET    /clusters/{cluster}/consultations/{id}                 support portal
      PUT    /clusters/{cluster}/consultations/{id}                 support
      DELETE /clusters/{cluster}/consultations/{id}                 support
      GET    /clusters/{cluster}/stats/groups                       support portal
      GET    /clusters/{cluster}/waste                              support portal user
      """;

  private static final List<String> OPEN =
      List.of(
          "GET /ping",
          "GET /keep",
          "POST /keep",
          "GET /v3/api-docs",
          "GET /v3/api-docs.yaml",
          "GET /opt-out",
          "POST /opt-out",
          "GET /v3/api-docs/swagger-config",
          "GET /swagger-ui.html");

  private final TestService service = TestService.shared();

  private static Map<String, List<String>> table() {
    Map<String, List<String>> table = new TreeMap<>();
    for (String line : ROLES_BESIDE_ADMIN.lines().toList()) {
      List<String> words = List.of(line.split(" +"));
      table.put(words.get(0) + " /api/v1" + words.get(1), words.subList(2, words.size()));
    }
    for (String outside : List.of("POST /write", "POST /api/v2/write", "POST /query")) {
      table.put(outside, List.of("ingest"));
    }
    return table;
  }

  static Stream<String> routes() {
    Set<String> routes = new TreeSet<>();
    for (var mapping :
        TestService.shared().bean(RouteAccess.class).routes().getHandlerMethods().keySet()) {
      Set<?> methods = mapping.getMethodsCondition().getMethods();
      for (Object method : methods.isEmpty() ? Set.of("ANY") : methods) {
        mapping
            .getPatternsCondition()
            .getPatterns()
            .forEach(
                path ->
                    routes.add(method + " " + path.getPatternString().replaceAll(":[^}]*", "")));
      }
    }
    return routes.stream().filter(route -> !OPEN.contains(route));
  }

  @Test
  void theTableNamesEveryRouteAndNoOther() {
    assertThat(routes()).containsExactlyInAnyOrderElementsOf(table().keySet());
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aRouteAdmitsItsRolesAndNoOthers(String route) {
    assertThat(table()).containsKey(route);
    // The unknown parameter and the broken body keep an admitted request from changing anything.
    walk(
        route.replace("{kind}", "users").replaceAll("\\{\\w+}", "nobody") + "?unknown=1",
        route.startsWith("GET") ? null : "{",
        table().get(route));
  }

  @Test
  void metricsAreForTheRolesThatReadEverything() {
    walk("GET /actuator/prometheus", null, List.of("support", "portal"));
  }

  @Test
  void headIsGuardedLikeGet() {
    walk("HEAD /api/v1/tokens", null, List.of());
  }

  private void walk(String request, String body, List<String> roles) {
    Answer.to(service, request, null, body).is(401);
    for (Role role : Role.values()) {
      int status = Answer.to(service, request, "Bearer " + service.token(role), body).status();
      if (role == Role.ADMIN || roles.contains(role.word())) {
        assertThat(status).as("%s as %s", request, role).isBetween(200, 499).isNotIn(401, 403, 405);
      } else {
        assertThat(status).as("%s as %s", request, role).isEqualTo(403);
      }
    }
  }
}
