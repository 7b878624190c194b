package org.jobverdict.service.imports;

import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.text.DateOrder;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jobverdict.service.web.Bodies;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Reads job files from requests as they arrive, within the limits of size, number and memory. */
@Component
public class Uploads {
  public static final String PARAMETERS = "timezone columns delimiter dateOrder";

  private static final int BUFFERS_AHEAD = 8;

  /** A record takes this many times its text while it is parsed or stored, up to a maximum. */
  private static final int PARSING_FACTOR = 30;

  private static final long MAX_PARSING_BYTES = 64 << 20;

  private final ImportLimits limits;
  private final Semaphore places;
  private long memoryInUse;

  Uploads(ImportLimits limits) {
    this.limits = limits;
    this.places = new Semaphore(limits.maxConcurrent());
  }

  int freePlaces() {
    return places.availablePermits();
  }

  static ReadOptions options(Query query, @Nullable String cluster, ZoneId zone) {
    String columns = query.text("columns");
    DateOrder order =
        query.text("dateOrder") == null
            ? null
            : DateOrder.valueOf(query.choice("dateOrder", "DMY", "MDY"));
    try {
      return new ReadOptions(
          cluster,
          zone,
          columns == null
              ? List.of()
              : Arrays.stream(columns.split(",", -1)).map(String::strip).toList(),
          query.text("delimiter"),
          order);
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest("In the parameters, " + e.getMessage() + ".");
    }
  }

  /**
   * Reads the body, whatever its content type, and keeps its place and memory until the work ends.
   */
  <T> Mono<T> read(ServerHttpRequest request, ReadOptions options, Function<Upload, Mono<T>> work) {
    if (request.getHeaders().getContentLength() > limits.maxSize().toBytes()) {
      return Mono.error(tooLarge());
    }
    return Mono.using(
        Lease::new,
        lease ->
            Mono.fromCallable(() -> read(request, options, lease))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMap(work),
        Lease::close);
  }

  /** The jobs of a body that is meant to hold a few, such as a pasted record. */
  public Mono<List<JobRecord>> fewJobs(
      ServerHttpRequest request,
      Query query,
      @Nullable String cluster,
      ZoneId zone,
      @Nullable String id) {
    return read(
        request,
        options(query, cluster, zone),
        upload -> {
          if (upload.rejected() > 0) {
            throw Refusal.unprocessable("The body has a record that cannot be read.")
                .with("problems", upload.problems());
          }
          return id == null
              ? upload.batches().next().defaultIfEmpty(List.of())
              : Mono.just(upload.reader().table().find(id));
        });
  }

  private Upload read(ServerHttpRequest request, ReadOptions options, Lease lease) {
    Upload upload = new Upload(options);
    AtomicLong sent = new AtomicLong();
    Flux<DataBuffer> body =
        Bodies.of(request, limits.idleTimeout())
            .doOnNext(buffer -> checkSize(sent.addAndGet(buffer.readableByteCount())));
    try (InputStream in = DataBufferUtils.subscriberInputStream(body, BUFFERS_AHEAD)) {
      upload
          .reader()
          .read(
              "body",
              in,
              unpacked -> {
                checkSize(unpacked);
                lease.growTo(upload.reader().table().footprintBytes(), unpacked);
              });
      return upload;
    } catch (UnreadableInputException e) {
      throw Refusal.unprocessable(
          "The body " + Upload.asParameters(String.valueOf(e.getMessage())));
    } catch (IOException e) {
      throw Bodies.brokenOff();
    }
  }

  private void checkSize(long bytes) {
    if (bytes > limits.maxSize().toBytes()) {
      throw tooLarge();
    }
  }

  private Refusal tooLarge() {
    return Refusal.tooLarge(
        "The file is larger than the limit of "
            + limits.maxSize().toBytes()
            + " bytes, as sent or unpacked; split it by period, or raise jobverdict.imports.max-size.");
  }

  /** One upload's place, and its share of the memory. */
  private final class Lease {
    private long bytes;
    private long table;
    private long mostParsing;
    private long unpackedIntoTable;
    private boolean closed;

    Lease() {
      if (!places.tryAcquire()) {
        throw Refusal.busy("Too many files are being read at once.");
      }
    }

    /** Text that has not reached the table yet belongs to a record that is being parsed. */
    void growTo(long tableBytes, long unpacked) {
      if (tableBytes > limits.memoryBytes()) {
        throw Refusal.tooLarge(
            "The file has more jobs than fit in memory; split it by period, or give the service a larger heap.");
      }
      if (tableBytes != table) {
        table = tableBytes;
        unpackedIntoTable = unpacked;
      }
      long parsing = Math.min(PARSING_FACTOR * (unpacked - unpackedIntoTable), MAX_PARSING_BYTES);
      mostParsing = Math.max(mostParsing, parsing);
      long needed = Math.min(tableBytes + mostParsing, limits.memoryBytes());
      synchronized (Uploads.this) {
        if (closed || memoryInUse - bytes + needed > limits.memoryBytes()) {
          throw Refusal.busy("Other files are taking the memory that this one needs.");
        }
        memoryInUse += needed - bytes;
        bytes = needed;
      }
    }

    void close() {
      synchronized (Uploads.this) {
        closed = true;
        memoryInUse -= bytes;
      }
      places.release();
    }
  }
}
