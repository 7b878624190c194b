-- What was done about running jobs, and what was not. Rows are never changed or deleted. Writers of
-- this table and of episode and breaker hold the cluster's lock.
create table action (
  id bigint generated always as identity primary key,
  cluster text collate "C" not null,
  job_id text collate "C" not null,
  submit timestamptz,
  start timestamptz not null,
  user_name text collate "C" not null,
  policy text collate "C" not null,
  policy_version integer not null,
  kind text not null check (kind in ('warning', 'cancellation', 'refusal', 'recovery', 'keep')),
  rehearsal boolean not null,              -- the policy was not armed: nothing was sent or cancelled
  happened timestamptz not null,
  reason text,
  detail text not null,
  conclusion text,
  evidence text,                           -- JSON: window, measurements, verdict and rule version
  mail bigint,                             -- the warning, or the notice of cancellation
  cancel_after timestamptz,                -- what a warning promised
  keep_hash text unique,                   -- of the secret in a warning's link
  cores integer,
  gpus integer,
  seconds_left bigint                      -- of the time limit; null without one
);

create index action_by_job on action (cluster, job_id);
create index action_by_cluster on action (cluster, id);
create index action_by_user on action (cluster, user_name, happened);
create index action_by_mail on action (mail) where mail is not null;
create index action_cancellations on action (cluster, happened) where kind = 'cancellation';
create unique index action_cancels_once on action (cluster, job_id, start)
  where kind = 'cancellation' and not rehearsal;

-- How far a policy has come with a run. The row goes when the run recovers or ends.
create table episode (
  cluster text collate "C" not null,
  job_id text collate "C" not null,
  start timestamptz not null,
  policy text collate "C" not null,
  state text not null,                     -- JSON
  cancelling boolean not null,             -- Slurm may have been told, and the outcome is not recorded
  primary key (cluster, job_id, start, policy)
);

create unique index episode_cancels_once on episode (cluster, job_id, start) where cancelling;

create table breaker (
  cluster text collate "C" primary key,
  open boolean not null,
  opened timestamptz not null,
  cause text not null,
  closed timestamptz,
  closed_by text,
  tolerated_percent integer                -- stands in for the setting until the share is usual again
);

create table action_switch (
  only_row boolean primary key default true check (only_row),
  stopped boolean not null,
  changed timestamptz,
  changed_by text
);

insert into action_switch (stopped) values (false);
