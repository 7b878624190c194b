package org.jobverdict.benchmarks;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Times the lists and console pages of {@code pages.txt}, with a small history and a large one. */
final class Pages {
  private static final int WARM_UP_ROUNDS = 8;
  private static final int RUNS = 9;

  private final LocalDate end;
  private final List<Integer> sizes = new ArrayList<>();
  private final Map<String, List<Double>> millis = new LinkedHashMap<>();

  Pages(Dumps dumps) {
    end = LocalDate.ofInstant(dumps.end(), ZoneOffset.UTC);
  }

  void measure(Service service, int jobs) throws IOException, InterruptedException {
    sizes.add(jobs);
    HttpClient browser = signedIn(service);
    Map<String, HttpRequest> requests = new LinkedHashMap<>();
    for (String line : Files.readAllLines(Path.of("benchmarks/pages.txt"))) {
      if (!line.startsWith("#")) {
        requests.put(line, request(service, line));
      }
    }
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      for (HttpRequest request : requests.values()) {
        time(browser, request);
      }
    }
    for (Map.Entry<String, HttpRequest> page : requests.entrySet()) {
      double[] runs = new double[RUNS];
      for (int run = 0; run < RUNS; run++) {
        runs[run] = time(browser, page.getValue());
      }
      Arrays.sort(runs);
      millis.computeIfAbsent(page.getKey(), line -> new ArrayList<>()).add(runs[RUNS / 2]);
    }
  }

  void report() {
    Report.line(
        "%n%-62s %,9d %,9d ratio", "Milliseconds, median of " + RUNS, sizes.get(0), sizes.get(1));
    millis.forEach(
        (page, times) ->
            Report.line(
                "  %-60s %9.1f %9.1f %5.1f",
                page, times.get(0), times.get(1), times.get(1) / times.get(0)));
  }

  private HttpRequest request(Service service, String line)
      throws IOException, InterruptedException {
    int start = line.indexOf('/');
    String user = line.substring(0, start).strip();
    String path =
        line.substring(start)
            .replace("MONTH", end.minusMonths(1).toString())
            .replace("YEAR", end.minusYears(1).toString())
            .replace("OLD", end.minusMonths(2).toString());
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(service.url + path));
    if (path.startsWith("/api/")) {
      String token =
          user.isEmpty()
              ? service.adminToken
              : service.token(Map.of("name", user, "role", "user", "user", user));
      request.header("Authorization", "Bearer " + token);
    }
    return request.build();
  }

  private static double time(HttpClient browser, HttpRequest request)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    HttpResponse<String> answer = browser.send(request, BodyHandlers.ofString());
    if (answer.statusCode() != 200) {
      throw new IllegalStateException(answer + ": " + answer.body());
    }
    return 1000 * Report.since(start);
  }

  private static HttpClient signedIn(Service service) throws IOException, InterruptedException {
    String password = UUID.randomUUID().toString();
    service.post("/logins", Map.of("name", "timer", "role", "admin", "password", password));
    HttpClient browser =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .build();
    HttpRequest.Builder signIn = HttpRequest.newBuilder(URI.create(service.url + "/sign-in"));
    String form = browser.send(signIn.build(), BodyHandlers.ofString()).body();
    String csrf = Programs.find("name=\"_csrf\" value=\"([^\"]+)", form).orElseThrow();
    signIn
        .header("Content-Type", "application/x-www-form-urlencoded")
        .POST(BodyPublishers.ofString("username=timer&password=" + password + "&_csrf=" + csrf));
    browser.send(signIn.build(), BodyHandlers.discarding());
    return browser;
  }
}
