-- What series showed of a run. It outlives them. A run is known here by its start, since the
-- number in job.run shifts when an older run turns up.
create table measurement (
  cluster text collate "C" not null,
  id text collate "C" not null,
  started_at timestamptz not null,
  basis integer not null,                  -- a hash of what the run was given, as last asked for
  until timestamptz not null,              -- how far the run had come when it was last asked for
  finished boolean not null,
  measured_at timestamptz not null,
  rounds integer not null,                 -- how often it was asked for, counted afresh at its end
  readings text not null,                  -- JSON: the best metrics of each source
  primary key (cluster, id, started_at)
);

-- Runs that are due to be measured. Writers hold the cluster's lock.
create sequence measurement_due_number;
create table measurement_due (
  cluster text collate "C" not null,
  id text collate "C" not null,
  started_at timestamptz not null,
  until timestamptz not null,              -- the latest goes first
  not_before timestamptz not null,
  sources text[],                          -- the sources to ask again; null for all
  number bigint not null default nextval('measurement_due_number'),  -- changes with each marking
  primary key (cluster, id, started_at)
);
create index measurement_due_by_time on measurement_due (cluster, until);

-- Writes of series that have not yet been matched with jobs. Writers only append, so none waits.
create table series_arrival (
  number bigint generated always as identity primary key,
  cluster text collate "C" not null,
  nodes text[] not null,
  first_at timestamptz not null,
  last_at timestamptz not null
);

-- The time that all matched writes span. Jobs outside it have no pushed series to ask for.
create table series_span (
  cluster text collate "C" primary key,
  first_at timestamptz not null,
  last_at timestamptz not null
);

-- The outside sources that a cluster's stored jobs have been made due for.
create table measured_source (
  cluster text collate "C" not null,
  source text not null,
  primary key (cluster, source)
);

create table stall (
  cluster text collate "C" not null,
  id text collate "C" not null,
  started_at timestamptz not null,
  began timestamptz not null,
  ended timestamptz not null,
  step_seconds integer not null,           -- how exactly its beginning is known
  primary key (cluster, id, started_at, began)
);
create index stall_by_time on stall (cluster, ended);
