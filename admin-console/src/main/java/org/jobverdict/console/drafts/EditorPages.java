package org.jobverdict.console.drafts;

import static org.springframework.http.HttpMethod.POST;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.ApiRefusal;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import reactor.core.publisher.Mono;

/** Rules and their tests as text. Every change makes a draft, in which the editor goes on. */
@Controller
class EditorPages {
  @GetMapping("/rules/{version}/edit")
  Mono<ResponseEntity<String>> edit(Visit visit, @PathVariable String version) {
    return Version.read(visit, version).flatMap(found -> editor(visit, found)).map(visit::show);
  }

  @PostMapping("/rules/{version}/edit")
  Mono<ResponseEntity<String>> change(Visit visit, @PathVariable String version) {
    String file = visit.query("file");
    boolean deleting = visit.field("do").equals("delete");
    return Version.read(visit, version)
        .flatMap(
            base ->
                visit.orAgain(
                    Mono.defer(
                        () -> deleting ? delete(visit, base, file) : save(visit, base, file)),
                    refusal ->
                        Mono.just(
                            new Editor(base, file, Checks.refused(refusal), true, null, null))));
  }

  @PostMapping("/rules/{version}/tests")
  Mono<ResponseEntity<String>> addTest(Visit visit, @PathVariable String version) {
    Map<String, String> test = new HashMap<>();
    for (String name : List.of("cluster", "job", "submit", "rule")) {
      if (!visit.field(name).isEmpty()) {
        test.put(name, visit.field(name));
      }
    }
    return visit
        .api()
        .send(POST, Link.to("/rule-sets/{}/tests", version), test)
        .map(
            draft ->
                visit.done(
                    "The job is now a test case.",
                    Link.to("/rules/{}/review", draft.path("version").asString())));
  }

  /** The tests of a published version have passed, so they are not run again. */
  private static Mono<Editor> editor(Visit visit, Version version) {
    String file = visit.query("file");
    Link attempt = visit.passing(version.route("/try"), "cluster", "job", "submit");
    return Checks.of(visit, version, version.draft())
        .flatMap(
            checks ->
                visit.query("job").isEmpty()
                    ? Mono.just(new Editor(version, file, checks, false, null, null))
                    : visit
                        .api()
                        .send(POST, attempt, null, Trial.class)
                        .map(trial -> new Editor(version, file, checks, false, trial, null))
                        .onErrorResume(
                            ApiRefusal.class,
                            refusal ->
                                Mono.just(
                                    new Editor(
                                        version,
                                        file,
                                        checks,
                                        false,
                                        null,
                                        refusal.getMessage()))));
  }

  private static Mono<ResponseEntity<String>> save(Visit visit, Version base, String file) {
    String path = visit.field("path").strip();
    String stored = base.texts().get(file);
    boolean crlf = stored != null && stored.contains("\r\n");
    String text = crlf ? visit.field("text").replace("\n", "\r\n") : visit.field("text");
    boolean moved = !path.equals(file);
    if (moved && base.texts().containsKey(path)) {
      throw Refusal.conflict(
          "There is a file " + BadRecordException.quote(path) + " already; choose another name.");
    }
    if (!moved && text.equals(stored)) {
      Link same = onward(visit, base.version(), path);
      return Mono.just(
          visit.field("job").isBlank()
              ? visit.done("Nothing has changed.", same)
              : visit.redirect(same));
    }
    String message =
        stored == null ? "Add " + path : moved ? "Move " + file + " to " + path : "Edit " + path;
    return draft(
            visit,
            base,
            message,
            Map.of(path, text),
            moved && stored != null ? List.of(file) : List.of())
        .map(
            draft ->
                visit.done(
                    "Saved as draft " + draft + ". It judges no job until it is published.",
                    onward(visit, draft, path)));
  }

  /** A rule file takes its tests along, which would fail without it. */
  private static Mono<ResponseEntity<String>> delete(Visit visit, Version base, String file) {
    List<String> files = new ArrayList<>(List.of(file));
    files.addAll(Editor.tests(base, file));
    return draft(visit, base, "Delete " + file, Map.of(), files)
        .map(
            draft ->
                visit.done(
                    "Draft " + draft + " is without " + String.join(" and ", files) + ".",
                    Link.to("/rules/{}/review", draft)));
  }

  private static Mono<String> draft(
      Visit visit, Version base, String otherwise, Map<String, String> put, List<String> delete) {
    String message = visit.field("message").isBlank() ? otherwise : visit.field("message").strip();
    return visit
        .api()
        .send(
            POST,
            Link.to("/rule-sets"),
            Map.of("base", base.version(), "message", message, "put", put, "delete", delete))
        .map(draft -> draft.path("version").asString());
  }

  /** The job stays chosen, so that each save tries it again. */
  private static Link onward(Visit visit, String version, String path) {
    String job = visit.field("job").strip();
    return Link.to("/rules/{}/edit", version)
        .with("file", path)
        .with("cluster", job.isEmpty() ? null : visit.field("cluster"))
        .with("job", job);
  }
}
