package org.jobverdict.service.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.stream.IntStream;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.access.Role;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class VerdictShortcutTest {
  private static final String JOBS = "/clusters/shortcut/jobs/";
  private static final TestService SERVICE = TestService.shared();
  private static final Api ADMIN = Api.admin(SERVICE);

  @BeforeAll
  static void store() {
    ADMIN.store(
        "shortcut",
        """
        JobID|User|State|Submit|End|Elapsed|NCPUS|TotalCPU
        1|al|COMPLETED|2026-03-01T00:00:00|2026-03-01T10:00:00|01:00:00|8|08:00:00
        1|bo|COMPLETED|2026-04-01T00:00:00|2026-04-01T10:00:00|01:00:00|8|00:00:01
        2_1|al|COMPLETED|2026-03-01T00:00:00|2026-03-01T10:00:00|01:00:00|8|08:00:00
        """);
    ADMIN.store("shortcut-other", "{\"id\": \"1\", \"user\": \"cy\"}");
  }

  /** An empty parameter means nothing, but takes the usual way. */
  @ParameterizedTest
  @EnumSource
  void eachRoleGetsWhatTheRouteGives(Role role) {
    Api api =
        new Api(SERVICE.url(), role == Role.USER ? SERVICE.userToken("al") : SERVICE.token(role));
    for (String id : new String[] {"1", "2_1", "3"}) {
      HttpResponse<String> direct = api.get(JOBS + id).response();
      HttpResponse<String> usual = api.get(JOBS + id + "?submit=").response();

      assertThat(direct.statusCode()).isEqualTo(usual.statusCode());
      assertThat(direct.body()).isEqualTo(usual.body());
      assertThat(direct.headers()).isEqualTo(usual.headers());
    }
  }

  @Test
  void requestsAtOnceGetTheirOwnAnswers() {
    Api portal = new Api(SERVICE.url(), SERVICE.token(Role.PORTAL));
    Api stranger = new Api(SERVICE.url(), "");

    IntStream.range(0, 60)
        .parallel()
        .forEach(
            any -> {
              assertThat(portal.get(JOBS + "1").json().get("user").asString()).isEqualTo("bo");
              assertThat(
                      portal.get("/clusters/shortcut-other/jobs/1").json().get("user").asString())
                  .isEqualTo("cy");
              stranger.get(JOBS + "1").problem(401);
            });
  }
}
