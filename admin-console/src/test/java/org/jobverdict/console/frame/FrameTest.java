package org.jobverdict.console.frame;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.jobverdict.console.Browser;
import org.jobverdict.console.Site;
import org.junit.jupiter.api.Test;
import org.springframework.boot.micrometer.metrics.autoconfigure.MetricsProperties;
import org.springframework.web.reactive.DispatcherHandler;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;

class FrameTest {
  private static final String CALL =
      """
      const [method, url, body, done] = arguments;
      import('/assets/console.js').then(({call}) => call(method, url, body ?? undefined))
        .then(async answer => done([answer.status, await answer.text()]));
      """;

  @Test
  void scriptsReachTheApiAsTheVisitorAndNoFurther() {
    Browser browser = Browser.asAdmin().open("/clusters/none");
    Map<String, String> zone = Map.of("timezone", "Asia/Tokyo");

    assertThat(call(browser, "PUT", "/data/clusters/relayed", zone).get(0)).isEqualTo(200L);
    assertThat(Site.shared().get("/audit").at("/items/0/actor").asString()).isEqualTo("tester");
    assertThat(call(browser, "GET", "/data/clusters?format=csv", null).get(1).toString())
        .contains("relayed,Asia/Tokyo");
    assertThat(call(browser, "GET", "/api/v1/clusters", null).get(0)).isEqualTo(401L);

    browser = Browser.as("visitor", "user").open("/clusters/none");
    assertThat(call(browser, "PUT", "/data/clusters/relayed", zone).get(0)).isEqualTo(403L);
  }

  @Test
  void unknownClusterGetsAPageThatQuotesItsName() {
    Browser browser = Browser.asAdmin().open("/clusters/%3Cb%3E").check("not-found");

    assertThat(browser.text()).contains("Not found", "<b>");
  }

  @Test
  void metricsHaveRoomForEveryRouteAndPage() {
    long routes =
        Site.shared().bean(DispatcherHandler.class).getHandlerMappings().stream()
            .filter(RequestMappingHandlerMapping.class::isInstance)
            .map(RequestMappingHandlerMapping.class::cast)
            .flatMap(mapping -> mapping.getHandlerMethods().keySet().stream())
            .flatMap(route -> route.getPatternsCondition().getPatterns().stream())
            .distinct()
            .count();
    int room = Site.shared().bean(MetricsProperties.class).getWeb().getServer().getMaxUriTags();

    assertThat(routes).isBetween(100L, room - 20L);
  }

  private static List<?> call(Browser browser, String method, String url, Object body) {
    return (List<?>) browser.driver().executeAsyncScript(CALL, method, url, body);
  }
}
