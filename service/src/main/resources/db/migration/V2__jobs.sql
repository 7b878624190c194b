-- Every writer of a cluster's jobs locks its row first, and reads facts and rules only then. So no
-- verdict can replace a newer one, and verdict numbers become visible in order.
create table cluster (
  name text collate "C" primary key,
  timezone text,                           -- null until the first import or setting; UTC till then
  last_verdict bigint not null default 0
);

-- One row for each run. Only "records" is a fact; the rest is derived from it, for queries.
create table job (
  cluster text collate "C" not null,
  id text collate "C" not null,
  run integer not null,                    -- counts the runs of an id from 0, oldest first
  verdict_number bigint not null,
  listed_at timestamptz not null,          -- the end; failing that the start, the submit time or 1970
  month date,                              -- in which it ended, in the cluster's zone; null unless it ran and ended
  submit timestamptz,
  user_name text collate "C",
  account text collate "C",
  partition text,
  state text,
  running boolean not null,
  waiting_array text collate "C",          -- for a waiting range such as 19_[1-5], the array's number
  elapsed_seconds bigint,
  cores integer,
  gpus integer,
  outcome text not null,
  conclusion text,
  category text,
  waste_core_hours double precision,
  waste_gpu_hours double precision,
  application text,                        -- the first of its tags that names an application
  rule_set text not null,
  conclusions text[] not null,
  tags text[] not null,
  nodes text[] not null,
  indicators jsonb not null,               -- level by id
  metrics jsonb not null,                  -- average by name
  attributes jsonb not null,               -- of its account, its user and itself
  records text not null,                   -- JSON: what the sources said, less what adds nothing
  verdict text not null,                   -- JSON, exactly as it is served
  primary key (cluster, id, run)
) with (toast_tuple_target = 8160);        -- an ordinary row is read and written uncompressed

create index job_by_time on job (cluster, listed_at, id, run);
create index job_by_user on job (cluster, user_name, listed_at, id, run);
create index job_by_account on job (cluster, account, listed_at, id, run);
create index job_by_verdict_number on job (cluster, verdict_number);
create index job_by_core_waste on job (cluster, coalesce(waste_core_hours, 0), id, run)
  where outcome = 'inefficient';
create index job_by_gpu_waste on job (cluster, coalesce(waste_gpu_hours, 0), id, run)
  where outcome = 'inefficient';
create index job_running on job (cluster) where running;
create index job_waiting_array on job (cluster, waiting_array) where waiting_array is not null;

create table attribute (
  cluster text collate "C" not null references cluster,
  kind text not null check (kind in ('job', 'user', 'account')),
  subject text collate "C" not null,
  key text collate "C" not null,
  value text not null,
  primary key (cluster, kind, subject, key)
);

-- Jobs that are due to be judged again.
create table stale_job (
  cluster text collate "C" not null,
  id text collate "C" not null,
  primary key (cluster, id)
);

create table evaluation (
  id bigint generated always as identity primary key,
  cluster text collate "C",                -- null for every cluster
  period_from timestamptz,
  period_to timestamptz,
  state text not null check (state in ('running', 'done', 'failed', 'stopped')),
  done bigint not null default 0,
  changed bigint not null default 0,
  total bigint not null,
  failure text,
  created timestamptz not null,
  advanced timestamptz not null,           -- running evaluations take turns by this
  -- The last job judged, saved in the same transaction as its verdict.
  at_cluster text collate "C" not null default '',
  at_time timestamptz not null default '1970-01-01Z',
  at_id text collate "C" not null default '',
  at_run integer not null default 0
);
